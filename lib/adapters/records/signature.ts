import { hash } from 'node:crypto'
import type { LogRecord } from '@/prisma-free-state/types'
import { parseJson } from './json-record'
import type { Keyring } from './keyring'

/**
 * The `signature` in a registry record's `patchbay` header proves that this installation wrote the header for this
 * cluster and name. It covers every other field, and through `digest` the value.
 */

/** What signs and checks the headers of one cluster's registry. */
export interface Signer {
  cluster: string
  keyring: Keyring
}

type Header = Record<string, unknown>
export type KeyedRecord = LogRecord & { key: string }

export const digestOf = (value: string | Buffer): string => hash('sha256', value)

/** Empty if there is none, or it is no JSON object. */
export function headerOf({ headers }: Pick<LogRecord, 'headers'>): Header {
  const header = parseJson(headers.patchbay)
  return typeof header === 'object' && header !== null ? (header as Header) : {}
}

export function signHeader({ cluster, keyring }: Signer, name: string, { signature: _, ...fields }: Header): string {
  return JSON.stringify({ ...fields, signature: keyring.sign({ cluster, name }, JSON.stringify(fields)) })
}

/** The id of the key that a header says it was signed with. */
export const signingKeyOf = ({ signature }: Header): string | undefined =>
  typeof signature === 'string' ? /^([0-9a-f]{8}):/.exec(signature)?.[1] : undefined

/** Whether a header is about this value. A tombstone's has an order in place of a digest. */
export const describes = (header: Header, value: Buffer | null): boolean =>
  value === null ? 'order' in header : header.digest === digestOf(value)

export function isSigned({ cluster, keyring }: Signer, name: string, { signature, ...fields }: Header): boolean {
  // No header of ours is nested deeply enough for this to throw.
  try {
    return typeof signature === 'string' && keyring.verify({ cluster, name }, JSON.stringify(fields), signature)
  } catch {
    return false
  }
}

/** Whether a record has a header about its value that does not prove itself. */
export function isUnverified(signer: Signer, record: KeyedRecord): boolean {
  const header = headerOf(record)
  return describes(header, record.value) && !isSigned(signer, record.key, header)
}

/** Vouches for a record's header. One that is signed already, or is about another value, stays as it is. */
export function signRecord(signer: Signer, record: KeyedRecord): KeyedRecord {
  if (!isUnverified(signer, record)) return record
  const patchbay = Buffer.from(signHeader(signer, record.key, headerOf(record)))
  return { ...record, headers: { ...record.headers, patchbay } }
}

/** A record as a release without signatures wrote it gets one. A signature that fails is never replaced. */
export const signIfUnsigned = (signer: Signer, record: KeyedRecord): KeyedRecord =>
  'signature' in headerOf(record) ? record : signRecord(signer, record)
