import { parseLines } from 'dot-properties'
import { unreadable } from './notes'
import type { Entry, Tree } from './tree'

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

/** Reads as `java.util.Properties` does. */
export function parseProperties(source: string): Tree {
  const entries: Entry[] = []
  for (const { text, line } of logicalLines(source)) {
    const [key = '', value = ''] = parseLines(text)[0] as string[]
    if (/\\u(?![0-9a-fA-F]{4})/.test(text.replaceAll('\\\\', '__')))
      throw unreadable({ line, key, message: '\\u needs four hex digits. Write a backslash as \\\\.' })
    entries.push({ key, line, value: { kind: 'scalar', text: value, line } })
  }
  return { kind: 'map', entries, line: entries[0]?.line ?? 1 }
}
