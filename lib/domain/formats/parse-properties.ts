import { parseLines } from 'dot-properties'
import { valueCounter } from './limits'
import { unreadable } from './notes'
import type { Tree, TreeMember } from './tree'

function continues(line: string): boolean {
  let backslashes = 0
  while (line[line.length - 1 - backslashes] === '\\') backslashes++
  return backslashes % 2 === 1
}

/** Java joins continued lines before it reads anything in them, which the library does not. */
function* logicalLines(text: string): Generator<{ text: string; line: number }> {
  let joined = ''
  let line = 0
  for (const [index, natural] of text.split('\n').entries()) {
    const part = natural.replace(/^[ \t\f]+/, '')
    if (joined === '') {
      if (/^([#!]|$)/.test(part)) continue
      line = index + 1
    }
    if (continues(part)) joined += part.slice(0, -1)
    else {
      yield { text: joined + part, line }
      joined = ''
    }
  }
  if (joined) yield { text: joined, line }
}

/** A key as it is written, and what follows it. */
const KEY_AND_SEPARATOR = /^((?:\\[^]|[^\\=: \t\f])*)[ \t\f]*([=:]?)/
const CONFIG_KEY = /^(name|topics|transforms|predicates|[a-z][\w-]*(\.[\w-]+)+(?<!\.(sh|bat|cmd|exe|py)))$/i

/**
 * Java takes almost any line for a key and a value: `set -e`, `EOF`, `Note: see below`. So a line without `=` must look
 * like a setting, unless the whole file is written as `key: value`.
 */
function isSetting(text: string, usesEquals: boolean): boolean {
  const [start = '', key = '', separator] = KEY_AND_SEPARATOR.exec(text) ?? []
  const value = text.slice(start.length)
  if (separator === '=') return true
  if (separator === '') return CONFIG_KEY.test(key) && value !== ''
  if (value.startsWith('//') || /^\s*[|>][+-]?$/.test(value)) return false
  return CONFIG_KEY.test(key) || (/^[\w.-]+$/.test(key) && (!usesEquals || /^\S/.test(value)))
}

const NO_SETTING =
  'This line is not key=value, so the text is no .properties file. Remove the line or put # before it, or paste the config alone.'

/** Reads as `java.util.Properties` does, but refuses a line that is no setting. */
export function parseProperties(source: string): Tree {
  const entries: TreeMember[] = []
  const countValue = valueCounter()
  const usesEquals = /^[ \t]*connector\.class[ \t]*=/m.test(source)
  for (const { text, line } of logicalLines(source)) {
    countValue()
    if (!isSetting(text, usesEquals)) throw unreadable({ line, message: NO_SETTING })
    const [key = '', value = ''] = parseLines(text)[0] as string[]
    if (/\\u(?![0-9a-fA-F]{4})/.test(text.replaceAll('\\\\', '__')))
      throw unreadable({ line, key, message: '\\u needs four hex digits. Write a backslash as \\\\.' })
    entries.push({ key, line, value: { kind: 'scalar', text: value, line } })
  }
  return { kind: 'map', entries, line: entries[0]?.line ?? 1 }
}
