import type { Notice } from '@/lib/adapters/records/notified'
import type { Webhook } from '@/lib/adapters/settings/notifications'
import { counted } from '@/lib/base/text'

type Event = Webhook['events'][number]
type Condition = Exclude<Event, 'recovered' | 'caught-up'>

/** Why a condition holds, false if it does not, and undefined if nobody can tell, which is no change. */
export type Finding = string | false | undefined

/** What is so of one connector or request. */
export interface Situation {
  connector: string
  team: string | null
  failed?: Finding
  drifted?: Finding
  review?: Finding
  lag?: number
  request?: string
}

export type Change = Omit<Notice, 'id' | 'at'>

const ENDINGS: Partial<Record<Condition, Event>> = { failed: 'recovered', lagging: 'caught-up' }

const behind = (lag = 0): string => `It is ${counted(lag, 'record')} behind.`

/** Between half the threshold and the threshold nothing changes, so a lag that hovers is one message. */
function lagFinding(lag: number | undefined, threshold: number): Finding {
  if (lag === undefined) return undefined
  if (lag > threshold) return behind(lag)
  return lag <= threshold / 2 ? false : undefined
}

/** What a webhook is to be told, given what stands. A subject that is gone, or is another team's, ends in silence. */
export function changesFor(
  webhook: Pick<Webhook, 'team' | 'events' | 'lagThreshold'>,
  before: readonly string[],
  situation: Situation | undefined,
): { standing: string[]; changes: Change[] } {
  if (!situation || (webhook.team && webhook.team !== situation.team)) return { standing: [], changes: [] }
  const { connector, team, lag, request } = situation
  const findings: [Condition, Finding][] = [
    ['failed', situation.failed],
    ['drifted', situation.drifted],
    ['lagging', lagFinding(lag, webhook.lagThreshold)],
    ['review-wanted', situation.review],
  ]
  const wants = (event: Event | undefined): event is Event => !!event && webhook.events.includes(event)
  const standing: string[] = []
  const changes: Change[] = []

  for (const [condition, finding] of findings) {
    const [ending, stood] = [ENDINGS[condition], before.includes(condition)]
    if (!wants(condition) && !wants(ending)) continue
    const about = { connector, team, ...(request && { request }), ...(condition === 'lagging' && { lag }) }
    if (finding ?? stood) standing.push(condition)
    if (finding && !stood && wants(condition)) changes.push({ ...about, event: condition, summary: finding })
    if (finding === false && stood && wants(ending))
      changes.push({ ...about, event: ending, summary: condition === 'failed' ? 'All its tasks run.' : behind(lag) })
  }
  return { standing, changes }
}
