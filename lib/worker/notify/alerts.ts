import type { Notice } from '@/lib/adapters/records/notified'
import type { Webhook } from '@/lib/adapters/settings/notifications'
import { counted } from '@/lib/base/text'
import { WARNING_KINDS, WARNING_LABELS, type Warning, type WarningKind } from '@/lib/domain/connector/warning'

type Event = Webhook['events'][number]
type Condition = Exclude<Event, 'recovered' | 'caught-up' | 'warning-ended'>

/** Why a condition holds, false if it does not, and undefined if nobody can tell, which is no change. */
export type ConditionValue = string | false | undefined

/** The conditions of one connector or request. */
export interface SubjectState {
  connector: string
  team: string | null
  failed?: ConditionValue
  drifted?: ConditionValue
  review?: ConditionValue
  lag?: number
  request?: string
  warnings?: Pick<Warning, 'kind' | 'message' | 'count'>[]
  /** Its health, if that is paused, stopped or failed. */
  halt?: string
}

export type Alert = Omit<Notice, 'id' | 'at'>

const ENDINGS: Partial<Record<Condition, Event>> = { failed: 'recovered', lagging: 'caught-up' }

const behind = (lag = 0): string => `It is ${counted(lag, 'record')} behind.`

/** Between half the threshold and the threshold nothing changes, so a lag that hovers is one message. */
function lagValue(lag: number | undefined, threshold: number): ConditionValue {
  if (lag === undefined) return undefined
  if (lag > threshold) return behind(lag)
  return lag <= threshold / 2 ? false : undefined
}

/** It leaves out a warning's `names`, since Connect may have taken a topic's name from a record. */
export function warningAlert(
  { connector, team }: SubjectState,
  { kind, message, count }: Pick<Warning, 'kind' | 'message' | 'count'>,
): Alert {
  return { connector, team, event: kind, summary: message, ...(count !== undefined && { count }) }
}

function endOf(kind: WarningKind, { halt }: SubjectState): string {
  const ended = `The warning "${WARNING_LABELS[kind]}" no longer applies`
  return halt && kind !== 'dead-letters' && kind !== 'outside-topics' ? `${ended}, as it is ${halt}.` : `${ended}.`
}

/** The alerts for one webhook, given the conditions announced before. A deleted subject or another team's gets none. */
export function alertsFor(
  webhook: Pick<Webhook, 'team' | 'events' | 'lagThreshold'>,
  before: readonly string[],
  state: SubjectState | undefined,
): { standing: string[]; alerts: Alert[] } {
  if (!state || (webhook.team && webhook.team !== state.team)) return { standing: [], alerts: [] }
  const { connector, team, lag, request } = state
  const values: [Condition, ConditionValue][] = [
    ['failed', state.failed],
    ['drifted', state.drifted],
    ['lagging', lagValue(lag, webhook.lagThreshold)],
    ['review-wanted', state.review],
  ]
  const wants = (event: Event | undefined): event is Event => !!event && webhook.events.includes(event)
  const standing: string[] = []
  const alerts: Alert[] = []

  for (const [condition, value] of values) {
    const [ending, stood] = [ENDINGS[condition], before.includes(condition)]
    if (!wants(condition) && !wants(ending)) continue
    const about = { connector, team, ...(request && { request }), ...(condition === 'lagging' && { lag }) }
    if (value ?? stood) standing.push(condition)
    if (value && !stood && wants(condition)) alerts.push({ ...about, event: condition, summary: value })
    if (value === false && stood && wants(ending))
      alerts.push({ ...about, event: ending, summary: condition === 'failed' ? 'All its tasks run.' : behind(lag) })
  }
  for (const kind of WARNING_KINDS) {
    if (!wants(kind)) continue
    const [warning, stood] = [state.warnings?.find((each) => each.kind === kind), before.includes(kind)]
    if (state.warnings ? warning : stood) standing.push(kind)
    if (warning && !stood) alerts.push(warningAlert(state, warning))
    if (state.warnings && !warning && stood && wants('warning-ended'))
      alerts.push({ connector, team, event: 'warning-ended', warning: kind, summary: endOf(kind, state) })
  }
  return { standing, alerts }
}
