import { createHash } from 'node:crypto'
import { z } from 'zod'
import type { Config } from '@/lib/domain/connector/config'

/**
 * An admin's permission for a record to claim a connector whose config differs from its own. It lives in one record's
 * header and is no part of a revision, so nothing copies it into a later record.
 */
export const adoptionSchema = z.object({
  /** Of the connector that the admin saw. Stored sealed, since a bare hash would let a reader test guesses at a secret. */
  fingerprint: z.string(),
  /** True: the record replaces that connector's config. False: they differ only in values that Connect masks. */
  overwrite: z.boolean(),
})
export type Adoption = z.infer<typeof adoptionSchema>

/** Tells a connector, as Connect reports it, from a later one of the same name. */
export function fingerprintOf(kafkaClusterId: string | null, config: Config): string {
  const entries = Object.entries(config).sort(([a], [b]) => (a < b ? -1 : 1))
  return createHash('sha256')
    .update(JSON.stringify([kafkaClusterId, entries]))
    .digest('hex')
}
