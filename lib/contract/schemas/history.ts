import { z } from 'zod'
import { countsBy, maybeText, tally, text, texts, time } from '@/lib/contract/models/model'
import { connectorPath } from '@/lib/contract/paths'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { changeSchema } from '@/lib/domain/connector/view'
import { quietAllowanceSchema } from '@/lib/domain/connector/warning'
import { validationSchema } from './validation'

/** History as pages and the REST API show it. Secrets are already hidden, and times are ISO 8601. */

export const comparisonSchema = z.object({ changes: z.array(changeSchema), uncompared: texts })
export type Comparison = z.infer<typeof comparisonSchema>

export const auditEventSchema = z.object({
  id: text,
  at: time,
  cluster: text,
  name: text,
  team: maybeText,
  formerTeam: maybeText.optional(),
  action: text,
  actor: maybeText,
  approver: maybeText,
  request: maybeText,
  unverified: z.boolean(),
  comment: maybeText,
  approverComment: maybeText,
  marks: z.object({ added: texts, removed: texts }).optional(),
  state: z.object({ before: text, after: text }).optional(),
  quiet: quietAllowanceSchema.optional(),
  keepsOffsets: z.literal(true).optional(),
  revision: maybeText,
  previousRevision: maybeText,
  ...comparisonSchema.shape,
})
export type AuditEvent = z.infer<typeof auditEventSchema>

export const AUDIT_FACETS = ['cluster', 'team', 'action', 'actor'] as const
export type AuditFacet = (typeof AUDIT_FACETS)[number]

export const auditPageSchema = z.object({
  items: z.array(auditEventSchema),
  total: z.int(),
  next: maybeText,
  counts: countsBy(AUDIT_FACETS, tally),
  complete: z.boolean(),
  omittedUntil: time.optional(),
})
export type AuditPage = z.infer<typeof auditPageSchema>

export const revisionSummarySchema = z.object({ revision: text, at: time, team: maybeText, author: maybeText })
export type RevisionSummary = z.infer<typeof revisionSummarySchema>

export const deletedConnectorSchema = z.object({
  cluster: text,
  name: text,
  team: maybeText,
  type: text,
  at: time,
  author: text,
  approver: maybeText,
  refusal: maybeText,
})
export type DeletedConnector = z.infer<typeof deletedConnectorSchema>

const day = z.iso.date('Give a day as YYYY-MM-DD.')

export const auditFiltersSchema = z
  .object({
    q: z.string().max(500, 'A search has at most 500 characters.'),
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
