import type { RunState } from '@/lib/domain/connector/config'
import { isFailing } from '@/lib/domain/connector/health'
import type { Connector, ConnectorDetail } from '@/lib/domain/connector/view'

export interface Goal {
  name: string
  revision?: string | null
  state?: RunState | 'deleted'
  /** Its config was saved just now, so its health may still be that of the config before. */
  fresh?: boolean
}

export interface GoalStatus {
  /** Null once the goal is reached. */
  obstacle: string | null
  /** How long this has to be seen without a break before it is believed. */
  holdMs: number
}

const STEADY_MS = 3000
/** A task that a new config mends shows as failed until it has restarted, and a replica may be behind. */
const TROUBLE_MS = 10_000

type Seen = Connector & Partial<Pick<ConnectorDetail, 'tasks' | 'instance'>>

export function goalStatus(goal: Goal, seen: Seen | undefined): GoalStatus {
  const underWay = (obstacle: string): GoalStatus => ({ obstacle, holdMs: Infinity })
  const trouble = (obstacle: string): GoalStatus => ({ obstacle, holdMs: TROUBLE_MS })
  if (!seen) return goal.state === 'deleted' ? { obstacle: null, holdMs: 0 } : trouble('It does not exist any more.')

  const { sync, health, state, revision, message, warning, instance, tasks } = seen
  const cause = [instance, ...(tasks ?? [])].find((each) => each?.cause)?.cause
  const saying = (fact: string, more = message): string => [fact, more].filter(Boolean).join(' ')
  if (goal.state === 'deleted') return underWay(saying(`Its sync is ${sync}.`))
  if ((goal.revision ?? revision) !== revision || (sync !== 'frozen' && (goal.state ?? state) !== state))
    return trouble('Another change has followed this one.')
  if (sync === 'pending') return underWay(saying('Kafka Connect does not have it yet.'))
  // A config that is rejected or has drifted does not keep Connect from pausing the one that it has.
  const onlyState = goal.revision === undefined && ['rejected', 'drifted', 'frozen'].includes(sync)
  // A task follows its connector only once its poll returns, and may move records until then.
  const lagging = health !== 'running' && tasks?.find((task) => task.state === 'RUNNING')
  const reached = lagging ? underWay(`Task ${lagging.id} is still running.`) : { obstacle: null, holdMs: 0 }
  // A frozen name has no record to say that its stop stands for a pause.
  const stoppedInstead = sync === 'frozen' && goal.state === 'paused' && health === 'stopped'
  if (onlyState && (health === goal.state || stoppedInstead)) return reached
  if (onlyState) return trouble(saying(`Its health is ${health}, and its sync is ${sync}.`))
  if (sync === 'rejected' || sync === 'conflict') return { obstacle: saying(`Its sync is ${sync}.`), holdMs: 0 }
  if (sync !== 'synced') return trouble(saying(`Its sync is ${sync}.`))
  if (isFailing(health)) return trouble(saying(`Its health is ${health}.`, cause ?? message))
  if (health !== state) return underWay(saying(`Its health is ${health}.`))
  if (state !== 'running' || !goal.fresh) return reached
  // Connect reports a new connector as running before it has tried a task. One that has none for good gets a warning.
  return tasks?.length === 0 && !warning ? underWay('It has no task yet.') : { obstacle: null, holdMs: STEADY_MS }
}
