import { connectorPageSchema } from '@/lib/contract/schemas/connector-list'
import { changeRequestSchema, requestSummarySchema } from '@/lib/contract/schemas/request'
import { connectorDetailSchema, connectorSchema } from '@/lib/domain/connector/view'
import { COUNTS } from './common'
import { model } from './model'

const CONNECTOR_NOTES = {
  state: 'The run state that is asked for.',
  revision: 'Null without a registry record.',
  markedSecret: 'The keys that a user has marked as secret.',
  sync: 'Whether Connect has this revision.',
  health: 'Whether it runs, tasks included.',
  message: 'One line on what is wrong or under way.',
  warning: 'Trouble that `health` does not show, such as running with no tasks, or else the gravest of `warnings`.',
  warnings: 'Trouble with its records, the gravest first. `count` and `names` tell of dead letters, tables or topics.',
  reportedState: "Connect's own word for a state that Patchbay does not know.",
  changedBy: 'Null for an outside write, whose author nobody has verified.',
  lastSeen: 'When Connect last answered, given while health is unknown.',
  violations: "Which of today's rules its config breaks.",
  hazards: 'The settings that lose, repeat or damage data. A `deliberate` one does not count as needing attention.',
}
const REFUSALS = 'For each action: null if the caller may, or else what it takes.'

model('Connector', 'A connector as lists show it.', connectorSchema, CONNECTOR_NOTES)

export const refusals = model('Refusals', REFUSALS, connectorDetailSchema.shape.refusals)

export const connectorDetail = model('ConnectorDetail', 'A connector with its tasks.', connectorDetailSchema, {
  ...CONNECTOR_NOTES,
  instance: 'A caller who may not read traces gets only the kind of a failure as its `cause`.',
  drift: 'From the registry to what Connect has, when drifted or in conflict.',
  driftKind: 'What a restore or an accept would settle.',
  quiet: 'How quiet its owner allows it to be. Null without a registry record.',
  autoRestart: 'Null without a registry record.',
})

export const connectorPage = model('ConnectorPage', 'One page of the registry.', connectorPageSchema, {
  next: 'The `cursor` of the next page.',
  counts: COUNTS,
})

const SUMMARY_NOTES = {
  revision: "The request's own, which an approval or a rejection names.",
  action: 'What history will call the change.',
  status: 'A rejected request goes back to its author, who may amend it. The last two are final.',
}
export const requestSummary = model(
  'RequestSummary',
  'A request as lists show it.',
  requestSummarySchema,
  SUMMARY_NOTES,
)

export const changeRequest = model('ChangeRequest', 'A change that needs a review.', changeRequestSchema, {
  ...SUMMARY_NOTES,
  against: "The connector's revision that it was made against. Null for a new connector.",
  config: 'Null for a deletion, and for offsets.',
  stateBefore: "The connector's run state when the request was made. Null for a new connector.",
  changes: 'By config key, or for offsets by partition.',
  withheld: 'Why the caller is not shown the changes, if so.',
  checks: 'What was found when it was last submitted.',
  verdict: 'The last approval or rejection.',
  closedBecause: 'Given if it counts as withdrawn because its connector was deleted or released.',
  outdated: 'Why it cannot be approved as it stands.',
  refusals: REFUSALS,
})

export const asConnector = (means: string) => ({ means, json: connectorDetail, headers: ['ETag'] }) as const

export const REQUESTED = {
  means: 'Not applied: it waits for review.',
  json: changeRequest,
  headers: ['Location'],
} as const

export const SAVED = { 200: asConnector('Changed, or unchanged.'), 201: asConnector('Created.'), 202: REQUESTED }

export const SAVE_PROBLEMS = {
  409: 'The name is unmanaged, orphaned or being deleted, or Kafka Connect is too old to stop a connector.',
  422: 'The config, name or team is not valid, or is against policy.',
}
