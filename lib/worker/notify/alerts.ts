import type { Notice } from '@/lib/adapters/records/notified'
import type { Webhook } from '@/lib/adapters/settings/notifications'
import { counted } from '@/lib/base/text'

type Event = Webhook['events'][number]
type Condition = Exclude<Event, 'recovered' | 'caught-up'>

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
  return { standing, alerts }
}
