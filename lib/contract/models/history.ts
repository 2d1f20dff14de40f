import { z } from 'zod'
import type {
  AuditEvent,
  AuditPage,
  Comparison,
  DeletedConnector,
  RevisionSummary,
} from '@/lib/contract/schemas/history'
import { AUDIT_FACETS, restorePreviewSchema } from '@/lib/contract/schemas/history'
import { changes, COUNTS, tally, VALIDATION_NOTES } from './common'
import { countsBy, maybeText, model, schemaOf, text, texts, time } from './model'

const uncompared = 'Secrets that may or may not have changed: one side is sealed with a retired key.'

export const comparison = model(
  'Comparison',
  'How two revisions differ.',
  schemaOf<Comparison>()({ changes, uncompared: texts }),
  { uncompared },
)

export const event = model(
  'Event',
  'Who did what, when and why.',
  schemaOf<AuditEvent>()({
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
    keepsOffsets: z.literal(true).optional(),
    revision: maybeText,
    previousRevision: maybeText,
    ...comparison.shape,
  }),
  {
    name: 'Empty for an event that concerns the whole cluster.',
    formerTeam: 'Given if the event moved the connector to another team.',
    marks: 'Given if it changed which keys are marked as secret.',
    state: 'Given if it changed the run state along with something else.',
    unverified: 'True for an outside write.',
    keepsOffsets: 'Given if it keeps the offsets from before it.',
    revision: 'The revision that it wrote.',
    uncompared,
  },
)

export const COMPLETE = 'False while history could not be read to its end.'

export const eventPage = model(
  'EventPage',
  'One page of history, newest first.',
  schemaOf<AuditPage>()({
    items: z.array(event),
    total: z.int(),
    next: maybeText,
    counts: countsBy(AUDIT_FACETS, tally),
    complete: z.boolean(),
  }),
  { next: 'The `cursor` of the next page.', counts: COUNTS, complete: COMPLETE },
)

export const revision = model(
  'Revision',
  'One revision of a connector.',
  schemaOf<RevisionSummary>()({ revision: text, at: time, team: maybeText, author: maybeText }),
)

export const deleted = model(
  'DeletedConnector',
  'A connector that was deleted.',
  schemaOf<DeletedConnector>()({
    cluster: text,
    name: text,
    team: maybeText,
    type: text,
    at: time,
    author: text,
    approver: maybeText,
    refusal: maybeText,
  }),
  {
    approver: 'The admin who deleted it, if `author` only asked for that.',
    refusal: 'Why it cannot be restored, if so.',
  },
)

export const restorePreview = model('Revival', 'What a rollback or a restore would do.', restorePreviewSchema, {
  ...VALIDATION_NOTES,
  secretKeys: "The revision's secrets, which may be entered again.",
})
