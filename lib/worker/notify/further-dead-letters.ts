import type { Notified } from '@/lib/adapters/records/notified'
import { counted } from '@/lib/base/text'
import { warningAlert, type Alert, type SubjectState } from './alerts'

type Told = Notified['deadLetters']

interface Situation {
  /** The conditions that stand for the webhook, those just announced included. */
  standing: readonly string[]
  state: SubjectState | undefined
  now: number
  reminderMs: number
}

/** Tells of the dead letters that follow the first message, at most once in `reminderMs`. `dueAt` is when some may be. */
export function furtherDeadLetters(
  told: Told,
  { standing, state, now, reminderMs }: Situation,
): { told?: Told; alerts: Alert[]; dueAt?: number } {
  if (!state || !standing.includes('dead-letters')) return { alerts: [] }
  const warning = state.warnings?.find(({ kind }) => kind === 'dead-letters')
  if (!warning) return { told, alerts: [] }
  const { count = 0 } = warning
  if (!told) return { told: { count, at: now }, alerts: [] }
  // Some have been dealt with, so any rise from here is news.
  if (count <= told.count) return { told: { ...told, count }, alerts: [] }
  if (now < told.at + reminderMs) return { told, alerts: [], dueAt: told.at + reminderMs }
  const message = `${counted(count - told.count, 'more dead letter')} since the last message. ${warning.message}`
  return { told: { count, at: now }, alerts: [warningAlert(state, { ...warning, message })] }
}
