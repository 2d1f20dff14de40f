import { isUtf8 } from 'node:buffer'
import { isObject, tryJson } from '@/lib/base/json'
import { memberSource } from './json-source'

/**
 * What is attached for a key: JSON in UTF-8, one byte to a character, which is the smallest form that V8 has for it.
 * Null stands for a record that cannot be attached.
 */
export type LookupValue = string | null

/** Each member to attach: all of it (null), or some of its own members. */
type Selection = Map<string, Selection | null>

function selectionOf(paths: string[][]): Selection {
  const names = new Set(paths.map(([name]) => name!))
  return new Map(
    [...names].map((name) => {
      const rests = paths.filter(([first]) => first === name).map((path) => path.slice(1))
      return [name, rests.some((rest) => rest.length === 0) ? null : selectionOf(rests)]
    }),
  )
}

function pick(text: string, selection: Selection): string {
  const members: string[] = []
  for (const [name, inner] of selection) {
    const source = memberSource(text, name)
    if (source === undefined) continue
    const picked = inner ? pick(source, inner) : source
    if (!inner || picked !== '{}') members.push(`${JSON.stringify(name)}:${picked}`)
  }
  return `{${members.join(',')}}`
}

/** Turns a table's value into its row. A tombstone has none. */
export function lookupDecoder(fields?: string[][]): (value: Buffer | null) => LookupValue | undefined {
  const selection = fields && selectionOf(fields)
  return (value) => {
    if (value === null) return undefined
    if (!isUtf8(value)) return null
    const text = value.toString()
    const parsed = tryJson(text)
    if (selection) return isObject(parsed) ? Buffer.from(pick(text, selection)).toString('latin1') : null
    if (parsed === undefined) return null
    // Only ASCII has as many characters as bytes.
    return (text.length === value.length ? text : value.toString('latin1')).trim()
  }
}
