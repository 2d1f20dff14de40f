import { setTimeout as sleep } from 'node:timers/promises'
import { counted } from '@/lib/base/text'
import type { Connector } from '@/lib/domain/connector/view'
import { note, progress } from '@/lib/entry/cli/terminal'
import type { CallOptions } from './client'
import { isFailure } from './failure'
import { goalStatus, type Goal, type GoalStatus } from './goal'
import { fetchConnector, fetchConnectors, type ClusterClient } from './session'

export interface WaitOptions {
  wait?: boolean
  /** In seconds. */
  timeout?: number
  signal?: AbortSignal
}

export interface NotLive {
  name: string
  message: string
}

const DEFAULT_SECONDS = 120
const POLL_MS = 500
const UNPROVEN = 'It has only just started.'
/** Beyond so many, one list is cheaper than a call for each. */
const ONE_BY_ONE = 25

type HeldStatus = GoalStatus & { since: number }

const heldFor = ({ holdMs }: GoalStatus, last: HeldStatus | undefined): number =>
  last?.holdMs === holdMs ? Date.now() - last.since : 0

async function look(session: ClusterClient, names: string[], options: CallOptions): Promise<Map<string, Connector>> {
  const one = (name: string): Promise<Connector | undefined> =>
    fetchConnector(session, name, options).catch((error: unknown) => {
      if (isFailure(error, 'not-found')) return undefined
      throw error
    })
  const found = await (names.length > ONE_BY_ONE
    ? fetchConnectors(session.client, { cluster: session.cluster }, options)
    : Promise.all(names.map(one)))
  return new Map(found.flatMap((connector) => (connector ? [[connector.name, connector]] : [])))
}

/**
 * With `--wait`, waits until Connect has carried out what was saved, and names those for which it has not. It outlasts
 * a server that is away for a while, and throws no `Failure`, since what was saved stays saved.
 */
export async function waitFor(
  session: ClusterClient,
  goals: Goal[],
  options: WaitOptions,
): Promise<NotLive[] | undefined> {
  const { wait, timeout = DEFAULT_SECONDS, signal } = options
  if (!wait) return undefined
  const deadline = Date.now() + timeout * 1000
  const open = new Map<Goal, HeldStatus | undefined>(goals.map((goal) => [goal, undefined]))
  const notLive: NotLive[] = []
  let outage: string | undefined

  while (open.size > 0) {
    try {
      const names = [...open.keys()].map(({ name }) => name)
      // Even the shortest wait gives a busy server time to say what is wrong.
      const call = { signal, timeoutMs: Math.min(Math.max(timeout, 5), 10) * 1000 }
      const seen = await look(session, names, call)
      outage = undefined
      for (const [goal, last] of open) {
        let status = goalStatus(goal, seen.get(goal.name))
        // A list has no tasks, so a connector that it would let pass is asked for singly.
        const passing = !status.obstacle && heldFor(status, last) >= status.holdMs
        const halted = ['paused', 'stopped'].includes(seen.get(goal.name)?.state ?? '')
        if (passing && (goal.fresh || halted) && names.length > ONE_BY_ONE)
          status = goalStatus(goal, (await look(session, [goal.name], call)).get(goal.name))
        const held = heldFor(status, last)
        open.set(goal, { ...status, since: Date.now() - held })
        if (held < status.holdMs) continue
        open.delete(goal)
        if (status.obstacle) notLive.push({ name: goal.name, message: status.obstacle })
      }
    } catch (error) {
      if (!isFailure(error)) throw error
      outage = error.message
      if (error.code === 'unauthenticated' || error.code === 'interrupted') break
    }
    if (open.size === 0 || Date.now() >= deadline) break
    const [{ name }, status] = [...open][0]!
    const done = `${goals.length - open.size} of ${goals.length} done.`
    progress(outage ?? `${done} Waiting for ${name}: ${status?.obstacle ?? UNPROVEN}`)
    await sleep(open.size > ONE_BY_ONE ? 4 * POLL_MS : POLL_MS)
  }

  for (const [{ name }, last] of open) {
    notLive.push({ name, message: outage ?? `Gave up after ${timeout} s. ${last?.obstacle ?? UNPROVEN}` })
  }
  note(notLive.map(({ name, message }) => `error: ${name}: Saved, but not seen to take effect. ${message}`))
  if (notLive.length === 0 && goals.length > 0)
    note(`Kafka Connect has caught up with ${counted(goals.length, 'connector')}.`)
  return notLive
}
