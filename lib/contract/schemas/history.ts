import { z } from 'zod'
import type { MarkChanges, StateChange } from '@/lib/contract/event-words'
import { connectorPath } from '@/lib/contract/paths'
import type { Change } from '@/lib/domain/connector/diff'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { validationSchema } from './validation'

/** History as pages and the REST API show it. Secrets are already hidden, and times are ISO 8601. */

export interface Comparison {
  changes: Change[]
  /** Secrets that may or may not have changed: one side is sealed with a retired key. */
  uncompared: string[]
}

export interface AuditEvent extends Comparison {
  id: string
  at: string
  cluster: string
  /** Empty for an event that concerns the whole cluster. */
  name: string
  team: string | null
  /** Given if the event moved the connector to another team. */
  formerTeam?: string | null
  action: string
  actor: string | null
  approver: string | null
  request: string | null
  unverified: boolean
  comment: string | null
  approverComment: string | null
  /** Given if it changed which keys are marked as secret. */
  marks?: MarkChanges
  /** Given if it changed the run state along with something else. */
  state?: StateChange
  /** Given if it keeps the offsets from before it. */
  keepsOffsets?: true
  /** The revision that it wrote, and the one before. */
  revision: string | null
  previousRevision: string | null
}

export const AUDIT_FACETS = ['cluster', 'team', 'action', 'actor'] as const
export type AuditFacet = (typeof AUDIT_FACETS)[number]

export interface AuditPage {
  items: AuditEvent[]
  total: number
  next: string | null
  /** For each filter, how many events each of its values would show, given the other filters. */
  counts: Record<AuditFacet, Record<string, number>>
  /** False while the topic could not be read to its end. */
  complete: boolean
}

export interface RevisionSummary {
  revision: string
  at: string
  team: string | null
  author: string | null
}

export interface DeletedConnector extends ConnectorKey {
  team: string | null
  type: string
  at: string
  author: string
  /** The admin who deleted it, if `author` only asked for that. */
  approver: string | null
  /** Why it cannot be restored, if so. */
  refusal: string | null
}

const day = z.iso.date('Give a day as YYYY-MM-DD.')

export const auditFiltersSchema = z
  .object({
    q: z.string(),
    cluster: z.string(),
    name: z.string(),
    team: z.string(),
    action: z.string(),
    actor: z.string(),
    /** Whole days in UTC, both included. */
    from: day,
    to: day,
  })
  .partial()
export type AuditFilters = z.infer<typeof auditFiltersSchema>

export const SECRET_SOURCES = ['current', 'revision'] as const
export type SecretSource = (typeof SECRET_SOURCES)[number]

/** What a rollback or a restore would do. */
export const restorePreviewSchema = validationSchema.extend({ secretKeys: z.array(z.string()) })
export type RestorePreview = z.infer<typeof restorePreviewSchema>

export const historyPath = (connector: ConnectorKey): string => `${connectorPath(connector)}/history`
export const shortRevision = (revision: string): string => revision.slice(0, 7)
