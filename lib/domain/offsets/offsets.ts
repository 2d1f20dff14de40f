import type { Node } from 'jsonc-parser'
import { z } from 'zod'
import { counted } from '@/lib/base/text'
import { members, parseStrictJson } from '@/lib/domain/connector/json-config'
import { changeSchema } from '@/lib/domain/connector/view'

/** Partitions and offsets travel as JSON text, since `JSON.parse` would round a 64-bit position. */
export const offsetSchema = z.object({ partition: z.string(), offset: z.string().nullable() })
export type Offset = z.infer<typeof offsetSchema>

export const offsetKindSchema = z.enum(['sink', 'source'])
export type OffsetKind = z.infer<typeof offsetKindSchema>

export const offsetsViewSchema = z.object({
  kind: offsetKindSchema,
  /** Names these very offsets. A change must give it. */
  version: z.string(),
  readAt: z.string(),
  /** `id` names a partition even when its text is scrubbed. */
  offsets: z.array(offsetSchema.extend({ id: z.string() })),
  /** Where each partition of a sink's topics starts and ends, also those that it has no offset for. */
  ranges: z.array(
    z.object({ topic: z.string(), partition: z.number(), start: z.number().nullable(), end: z.number().nullable() }),
  ),
  /** Why ranges are missing, if so. */
  rangesProblem: z.string().nullable(),
})
export type OffsetsView = z.infer<typeof offsetsViewSchema>

export const earlierOffsetsSchema = z.object({
  kind: offsetKindSchema,
  at: z.string(),
  /** Every partition as it was before the event, with what the event asked for it. */
  offsets: z.array(changeSchema),
})

/** The records that a sink passes over when its offsets move forward. */
const skippedSchema = z.object({
  count: z.number(),
  /** `count` comes from offsets, some of which may hold no record. */
  upperBound: z.boolean(),
  /** Why they cannot be kept as dead letters, if so. */
  keepRefusal: z.string().nullable(),
})
export type Skipped = z.infer<typeof skippedSchema>

export function describeSkip({ count, upperBound, kept }: Omit<Skipped, 'keepRefusal'> & { kept: boolean }): string {
  const records = `${upperBound ? 'Up to ' : ''}${counted(count, 'record')}`
  return kept ? `${records} will be skipped, and kept as dead letters.` : `${records} will never be delivered.`
}

export const offsetsPreviewSchema = z.object({
  changes: z.array(changeSchema),
  needsReview: z.boolean(),
  skipped: skippedSchema.nullable(),
})
export type OffsetsPreview = z.infer<typeof offsetsPreviewSchema>

export type OffsetEdit = { offset: string | null } & ({ id: string } | { partition: string })
export type OffsetOrder = { changes: OffsetEdit[] } | { reset: true } | { restore: string }

interface Printing {
  sorted?: boolean
  /** Replaces a string, given the key that it lies under. */
  string?: (value: string, key: string) => string
}

/** JSON without spaces, with every number as it was written. */
export function printJson(node: Node, text: string, printing: Printing = {}, key = ''): string {
  if (node.type === 'array') return `[${(node.children ?? []).map((each) => printJson(each, text, printing, key))}]`
  if (node.type === 'string') return JSON.stringify(printing.string?.(String(node.value), key) ?? node.value)
  if (node.type !== 'object') return text.slice(node.offset, node.offset + node.length)
  const entries = [...members(node)]
  if (printing.sorted) entries.sort(([a], [b]) => (a < b ? -1 : 1))
  return `{${entries.map(([name, child]) => `${JSON.stringify(name)}:${printJson(child, text, printing, name)}`)}}`
}

export const reprint = (text: string, printing?: Printing): string => printJson(parseStrictJson(text), text, printing)

/** For comparing only: Connect finds a source's partition by its bytes, so it is sent back in the order it came. */
export const canonical = (text: string | null): string => reprint(text ?? 'null', { sorted: true })

/** An object's members, each as JSON text. */
export function fieldsOf(text: string | null): Map<string, string> {
  const node = parseStrictJson(text ?? '{}')
  if (node.type !== 'object') return new Map()
  return new Map([...members(node)].map(([key, child]) => [key, printJson(child, text ?? '')]))
}

export interface SinkOffset {
  topic: string
  partition: string
  offset: string | null
}

/** Undefined for anything that is not exactly a consumer's position. */
export function sinkOffset(entry: Offset): SinkOffset | undefined {
  const [where, at] = [fieldsOf(entry.partition), fieldsOf(entry.offset)]
  const topic = /^"([\w.-]{1,249})"$/.exec(where.get('kafka_topic') ?? '')?.[1]
  const [partition = '', offset = ''] = [where.get('kafka_partition'), at.get('kafka_offset')]
  if (!topic || where.size !== 2 || !/^\d{1,9}$/.test(partition)) return undefined
  if (entry.offset === null) return { topic, partition, offset: null }
  return at.size === 1 && isPosition(offset) ? { topic, partition, offset } : undefined
}

export const isPosition = (text: string): boolean =>
  /^(0|[1-9]\d{0,18})$/.test(text) && BigInt(text) < BigInt(2) ** BigInt(63)
