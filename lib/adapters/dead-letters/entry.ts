import { createHash, createHmac } from 'node:crypto'
import { ownCopy } from '@/lib/base/text'
import {
  causeText,
  ERROR_HEADER,
  readErrorHeaders,
  type ErrorHeaders,
  type FailureKind,
  type Position,
} from '@/lib/domain/dead-letters/failure'
import type { NewRecord, TopicRecord } from '@/prisma-free-state/types'

/** How much of a key and a value tells two records apart that claim the same place. */
export const COMPARED_BYTES = 256
const MAX_CONNECTOR_NAME = 1000

/** What is kept in memory of one record of a dead-letter topic. It holds no content. */
export interface DeadLetterEntry extends FailureKind {
  partition: number
  offset: number
  timestamp: number
  connector: string | null
  task: number | null
  origin: Position | null
  /** The copies that Connect writes of one record have the same. */
  identity: string
  /** Of its key and its value. */
  bytes: number
  cause: string
}

export const errorHeadersOf = ({ headers }: TopicRecord): ErrorHeaders =>
  readErrorHeaders((wanted) => headers.findLast(({ name }) => name === wanted)?.value?.toString())

const TIMESTAMP_HEADER = `${ERROR_HEADER}timestamp`

/** The timestamp of the record that a dead letter is a copy of. */
export function timestampOf({ headers, timestamp }: TopicRecord): number {
  const kept = headers.findLast(({ name }) => name === TIMESTAMP_HEADER)?.value?.toString() ?? ''
  return /^-?\d{1,16}$/.test(kept) ? Number(kept) : timestamp
}

/** A dead letter of Patchbay's. Retention goes by timestamps, and would delete an old record's copy at once. */
export const keptNow = (record: TopicRecord, headers: NewRecord['headers']): NewRecord => ({
  ...record,
  timestamp: Date.now(),
  headers: [...headers, { name: TIMESTAMP_HEADER, value: String(timestampOf(record)) }],
})

/** A record of a sink's topic as Connect would keep it. `error` holds the further error headers, without their prefix. */
export function asDeadLetter(connector: string, record: TopicRecord, error: Record<string, string>): NewRecord {
  const { topic, partition, offset } = record
  const parts = Object.entries({ topic, partition, offset, 'connector.name': connector, ...error })
  return keptNow(record, [
    ...record.headers,
    ...parts.map(([part, value]) => ({ name: ERROR_HEADER + part, value: String(value) })),
  ])
}

/** Anyone may see a cause's id, so it is keyed with `secret`: a bare hash would let them test guesses at the message. */
export function entryOf(record: TopicRecord, secret: string): DeadLetterEntry {
  const { partition, offset, key, value, keySize, valueSize } = record
  const { trace, connector, kind, ...failure } = errorHeadersOf(record)
  // A topic that is created anew uses its offsets again, for other records.
  const identity = createHash('sha256').update(
    JSON.stringify([failure.origin ?? [partition, offset], keySize, valueSize]),
  )
  for (const bytes of [key, value]) identity.update(bytes?.subarray(0, COMPARED_BYTES) ?? '')
  const cause = JSON.stringify([failure.stage, failure.className, causeText(trace ?? '')])
  return {
    ...failure,
    partition,
    offset,
    timestamp: timestampOf(record),
    bytes: keySize + valueSize,
    connector: connector && ownCopy(connector.slice(0, MAX_CONNECTOR_NAME)),
    kind: ownCopy(kind),
    identity: identity.digest().toString('base64url', 0, 12),
    cause: createHmac('sha256', secret).update(cause).digest().toString('hex', 0, 6),
  }
}
