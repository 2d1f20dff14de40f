import { isUtf8 } from 'node:buffer'
import { isObject, tryJson } from '@/lib/base/json'
import { sourceAt } from './json-source'
import type { LookupValue } from './lookup-table'

const CLOSING_BRACE = 0x7d

export const MISSES = ['no-id', 'no-match', 'unreadable-row'] as const
export const FAULTS = ['null-value', 'not-utf8', 'not-json', 'not-an-object', 'field-exists'] as const

export type Joined =
  | { outcome: 'enriched'; value: Buffer }
  | { outcome: 'miss'; reason: (typeof MISSES)[number] }
  | { outcome: 'fault'; reason: (typeof FAULTS)[number] }

export interface JoinRule {
  /** The path to a log's id. */
  on: string[]
  /** The name of the new top-level field. */
  as: string
}

/** A string is its own id. A number's id is its source text, so no digit is lost. */
function idOf(log: unknown, text: string, path: string[]): string | undefined {
  let id = log
  for (const name of path) id = isObject(id) && Object.hasOwn(id, name) ? id[name] : undefined
  return typeof id === 'string' ? id : typeof id === 'number' ? sourceAt(text, path) : undefined
}

/** The log has at least one member, its id, so the new member can start with a comma. */
function splice(log: Buffer, label: string, row: string): Buffer {
  const brace = log.lastIndexOf(CLOSING_BRACE)
  const joined = Buffer.allocUnsafe(log.length + label.length + row.length)
  joined.set(log)
  const end = brace + joined.write(label + row, brace, 'latin1')
  for (let at = brace; at < log.length; at++) joined[end + at - brace] = log[at]!
  return joined
}

/** Adds the row of a log's id as its last field, and changes none of the log's own bytes. */
export function joiner(
  { on, as }: JoinRule,
  rowOf: (id: string) => LookupValue | undefined,
): (log: Buffer | null) => Joined {
  const label = Buffer.from(`,${JSON.stringify(as)}:`).toString('latin1')
  return (bytes) => {
    if (bytes === null) return { outcome: 'fault', reason: 'null-value' }
    if (!isUtf8(bytes)) return { outcome: 'fault', reason: 'not-utf8' }
    const text = bytes.toString()
    const log = tryJson(text)
    if (!isObject(log)) return { outcome: 'fault', reason: log === undefined ? 'not-json' : 'not-an-object' }
    if (Object.hasOwn(log, as)) return { outcome: 'fault', reason: 'field-exists' }
    const id = idOf(log, text, on)
    if (id === undefined) return { outcome: 'miss', reason: 'no-id' }
    const row = rowOf(id)
    if (row == null) return { outcome: 'miss', reason: row === null ? 'unreadable-row' : 'no-match' }
    return { outcome: 'enriched', value: splice(bytes, label, row) }
  }
}
