import { isUtf8 } from 'node:buffer'
import { z } from 'zod'

/** A backup file is gzip over lines of JSON: a head, one line per record, and a foot. The format is permanent. */

export const BACKUP_FORMAT = 1

export class BackupError extends Error {
  override name = 'BackupError'

  constructor(
    readonly code: 'file' | 'damaged' | 'newer' | 'no-topic' | 'unsteady' | 'not-empty' | 'interrupted',
    message: string,
  ) {
    super(message)
  }
}

export const markSchema = z.object({ patchbay: z.literal('backup'), format: z.number() })

export const headSchema = markSchema.extend({
  format: z.literal(BACKUP_FORMAT),
  at: z.number().min(0).max(8.64e15),
  /** The clusters whose registries are in the file. */
  clusters: z.array(z.object({ name: z.string().regex(/^[a-z0-9-]+$/), review: z.boolean() })),
})
export type Head = z.infer<typeof headSchema>

const bytesSchema = z.union([z.null(), z.string(), z.object({ base64: z.base64() })])
type Bytes = z.infer<typeof bytesSchema>

export const contentSchema = z.object({ value: bytesSchema, headers: z.array(z.tuple([z.string(), bytesSchema])) })
export type Content = z.infer<typeof contentSchema>

export const backupRecordSchema = z.object({
  /** The topic's role is stored in place of its name, so that a file can be restored under any prefix. */
  topic: z.enum(['registry', 'status', 'control', 'history']),
  /** Only for a registry. */
  cluster: z.string().optional(),
  key: z.string(),
  offset: z.number(),
  timestamp: z.number(),
  /** A string is the content's JSON, sealed. */
  content: z.union([contentSchema, z.string()]),
  /** A registry record whose header did not prove itself. A restore signs every other. */
  unverified: z.literal(true).optional(),
})
export type BackupRecord = z.infer<typeof backupRecordSchema>

/** `sha256` covers every uncompressed byte before the foot. */
export const footSchema = z.object({ records: z.number(), sha256: z.string() })

export interface Payload {
  value: Buffer | null
  headers: Record<string, Buffer | null>
}

const pack = (bytes: Buffer | null): Bytes =>
  bytes && (isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString('base64') })

function unpack(bytes: Bytes): Buffer | null {
  if (bytes === null) return null
  return typeof bytes === 'string' ? Buffer.from(bytes) : Buffer.from(bytes.base64, 'base64')
}

export const toContent = ({ value, headers }: Payload): Content => ({
  value: pack(value),
  headers: Object.entries(headers).map(([name, bytes]) => [name, pack(bytes)]),
})

export const toPayload = ({ value, headers }: Content): Payload => ({
  value: unpack(value),
  headers: Object.fromEntries(headers.map(([name, bytes]) => [name, unpack(bytes)])),
})
