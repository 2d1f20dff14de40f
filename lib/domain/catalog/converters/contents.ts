import { z } from 'zod'
import { PAYLOAD_FORMATS, type Payload, type RecordPart } from '@/lib/domain/payloads/payload'

/**
 * A payload's format, as far as it decides the converter. `json` is an object, and `json-value` any other JSON.
 * `registry` names a schema that is not at hand. A source that passes text or bytes on may be given anything.
 */
const ENCODINGS = [...PAYLOAD_FORMATS, 'json-value', 'registry', 'any-text', 'any-bytes'] as const
export type Encoding = (typeof ENCODINGS)[number]

/** What a topic's keys and values hold. A list is empty if they are all null, or if nothing is known. */
export const topicContentsSchema = z.object({
  topic: z.string(),
  key: z.array(z.enum(ENCODINGS)),
  value: z.array(z.enum(ENCODINGS)),
  basis: z.enum(['records', 'source', 'none']),
  /** The connectors whose converters it goes by. */
  sources: z.array(z.string()),
  /** Why no record was read, or why some were not decoded. */
  note: z.string().optional(),
})
export type TopicContents = z.infer<typeof topicContentsSchema>

const WORDS: Record<Encoding, string> = {
  json: 'JSON without schemas',
  'json-with-schema': 'JSON with schemas',
  'json-value': 'JSON that is not an object',
  avro: 'Avro',
  protobuf: 'Protobuf',
  'json-schema': 'JSON Schema',
  registry: "a schema registry's format",
  text: 'plain text',
  bytes: 'binary data',
  'any-text': 'text as the source gets it',
  'any-bytes': 'bytes as the source gets them',
}

const list = new Intl.ListFormat('en-GB')

export const inWords = (encodings: Encoding[]): string => list.format(encodings.map((each) => WORDS[each]))

export function encodingOf({ format, text, problem }: Payload, part: RecordPart): Encoding {
  if (format === 'bytes' && problem) return 'registry'
  if (format !== 'json' || /^\s*\{/.test(text)) return format
  // The key 42 is JSON by chance, and the next one may be 007.
  return part === 'key' && !/^\s*["[]/.test(text) ? 'text' : 'json-value'
}

/** Each encoding once, without those that text or binary data looks like by chance. */
export function distinct(encodings: Encoding[]): Encoding[] {
  const found = new Set(encodings)
  if (found.has('text')) found.delete('json-value')
  if (found.has('bytes')) found.delete('registry')
  return ENCODINGS.filter((each) => found.has(each))
}
