import {
  auditEventSchema,
  auditPageSchema,
  comparisonSchema,
  deletedConnectorSchema,
  restorePreviewSchema,
  revisionSummarySchema,
} from '@/lib/contract/schemas/history'
import { COUNTS, VALIDATION_NOTES } from './common'
import { model } from './model'

const uncompared = 'Secrets that may or may not have changed: one side is sealed with a retired key.'

export const comparison = model('Comparison', 'How two revisions differ.', comparisonSchema, { uncompared })

export const event = model('Event', 'Who did what, when and why.', auditEventSchema, {
  name: 'Empty for an event that concerns the whole cluster.',
  formerTeam: 'Given if the event moved the connector to another team.',
  marks: 'Given if it changed which keys are marked as secret.',
  state: 'Given if it changed the run state along with something else.',
  quiet: 'The new allowance, given if it changed how quiet the connector may be.',
  unverified: 'True for an outside write.',
  keepsOffsets: 'Given if it keeps the offsets from before it.',
  revision: 'The revision that it wrote.',
  uncompared,
})

export const COMPLETE = 'False while history could not be read to its end.'

export const eventPage = model('EventPage', 'One page of history, newest first.', auditPageSchema, {
  next: 'The `cursor` of the next page.',
  counts: COUNTS,
  complete: COMPLETE,
  omittedUntil: 'Given if history has more events than can be listed: those up to this time are only in the topic.',
})

export const revision = model('Revision', 'One revision of a connector.', revisionSummarySchema)

export const deleted = model('DeletedConnector', 'A connector that was deleted.', deletedConnectorSchema, {
  approver: 'The admin who deleted it, if `author` only asked for that.',
  refusal: 'Why it cannot be restored, if so.',
})

export const restorePreview = model('Revival', 'What a rollback or a restore would do.', restorePreviewSchema, {
  ...VALIDATION_NOTES,
  secretKeys: "The revision's secrets, which may be entered again.",
})
