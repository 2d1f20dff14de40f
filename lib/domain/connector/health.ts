import type { RunState } from './config'
import type { Health } from './view'

export interface InstanceStatus {
  /** Connect's own word, which may be one that we have never seen. */
  state: string
  worker: string | null
  trace: string | null
}

export interface ConnectorStatus {
  connector: InstanceStatus
  tasks: (InstanceStatus & { id: number })[]
}

const UNDER_WAY = ['UNASSIGNED', 'RESTARTING']

/** The one health rule, tasks included. A connector that exists but has no status yet is starting. */
export function healthOf(status: ConnectorStatus | undefined): Health {
  if (!status) return 'starting'
  const { state } = status.connector
  if (state === 'FAILED') return 'failed'
  if (state === 'PAUSED') return 'paused'
  if (state === 'STOPPED') return 'stopped'
  if (UNDER_WAY.includes(state)) return 'starting'
  if (state !== 'RUNNING') return 'unknown'

  const tasks = status.tasks.map((task) => task.state)
  if (tasks.includes('FAILED')) return tasks.every((task) => task === 'FAILED') ? 'failed' : 'degraded'
  if (tasks.some((task) => task === 'PAUSED' || UNDER_WAY.includes(task))) return 'starting'
  return tasks.every((task) => task === 'RUNNING') ? 'running' : 'unknown'
}

const RUN_STATES_BY_WORD = new Map<string | undefined, RunState>([
  ['RUNNING', 'running'],
  ['PAUSED', 'paused'],
  ['STOPPED', 'stopped'],
])

/** Connect never tells its target state, and a failed or unassigned connector shows none. */
export function runStateOf(status: ConnectorStatus | undefined): RunState | undefined {
  return RUN_STATES_BY_WORD.get(status?.connector.state)
}

const KNOWN_STATES = ['RUNNING', 'PAUSED', 'STOPPED', 'FAILED', ...UNDER_WAY]

export const unknownState = (instances: { state: string }[]): string | undefined =>
  instances.find(({ state }) => !KNOWN_STATES.includes(state))?.state

export const isFailing = (health: Health): boolean => health === 'failed' || health === 'degraded'
