import { setTimeout as sleep } from 'node:timers/promises'
import { seenOf } from '@/lib/adapters/records/status'
import type { RunState } from '@/lib/domain/connector/config'
import { runStateOf } from '@/lib/domain/connector/health'
import { describeCluster } from '@/lib/services/clusters/list'
import { findConnector } from '@/lib/services/connectors/get'
import { readCurrent } from '@/lib/services/write/commit'
import { CompatError } from './errors'
import { ifConnectFails } from './read'
import type { CompatRequest } from './request'
import { statusOf, type Status } from './status'

/** Below the 30 s after which many clients give up. The longest is Connect's own. */
const WAIT_SECONDS = { usual: 20, longest: 90 }
/** Longer than the 5 s for which another connector's task, slow to stop, can hold Connect up. */
const SHOW_MS = 9000
const LOOK_MS = 50

/** Whether the condition came true in time. A caller who has hung up is not waited for. */
export async function until(
  { request }: CompatRequest,
  ms: number,
  met: () => boolean | Promise<boolean>,
): Promise<boolean> {
  const deadline = performance.now() + ms
  while (!(await met())) {
    if (performance.now() >= deadline || request.signal.aborted) return false
    await sleep(LOOK_MS)
  }
  return true
}

/** `Prefer: wait=SECONDS`, of RFC 7240. Connect validates again as it takes a config, so a slow validation is waited for twice. */
function patience({ request: { headers }, startedAt }: CompatRequest): number {
  const asked = /(?:^|,)\s*wait\s*=\s*(\d+)/i.exec(headers.get('Prefer') ?? '')?.[1]
  const usual = Math.max(WAIT_SECONDS.usual, 2 * Math.ceil((performance.now() - startedAt) / 1000))
  return Math.min(Number(asked ?? usual), WAIT_SECONDS.longest)
}

const reason = ({ app, caller, cluster, connectorKey }: CompatRequest): string =>
  describeCluster(app, cluster).message ?? findConnector(app, caller, connectorKey)?.message ?? ''

async function waitFor(call: CompatRequest, stored: string, done: () => boolean): Promise<void> {
  const seconds = patience(call)
  if (await until(call, seconds * 1000, done)) return
  const message = `Request timed out. ${stored}, but Kafka Connect has not taken it within ${seconds} s. Patchbay keeps trying.`
  throw new CompatError(500, `${message} ${reason(call)}`.trim())
}

/** The worker notes in its claim what Connect has taken. If another write follows ours, that one counts, as in Connect. */
function isTaken(call: CompatRequest, what: 'config' | 'state', stored: string): boolean {
  const { app, caller, cluster, connectorKey } = call
  const { record, connector } = readCurrent(app, connectorKey)
  if (!record || !connector) return true
  const { claim } = cluster.stored(connectorKey.name)
  const applied = claim?.phase === 'applied'
  const seen = seenOf(app.status, connectorKey.cluster, connectorKey.name)
  const differs = connector.sync === 'drifted' && (!seen?.exists || (what === 'config' && Boolean(seen.drift?.length)))
  const noted = what === 'state' || (claim?.record.revision === record.revision && !claim.unsureKeys)
  if (applied && noted && claim.stateRevision === record.stateRevision && !differs) return true

  const refuse = (code: number): never => {
    const why = findConnector(app, caller, connectorKey)?.message ?? ''
    throw new CompatError(code, `${stored}, but it is not applied. ${why}`.trim())
  }
  // A config that Connect rejects does not keep it from pausing the one that it has.
  if (connector.sync === 'rejected' && (what === 'config' || !applied)) refuse(400)
  if (connector.sync === 'conflict' || connector.sync === 'frozen') refuse(409)
  if (differs && cluster.settings.drift === 'report') refuse(409)
  return false
}

function shows(status: Status | undefined, state: RunState | undefined): boolean {
  if (!status || status.connector.state === 'UNASSIGNED') return false
  if (!state || status.connector.state === 'FAILED') return true
  const connector = { state: status.connector.state, worker: null, trace: null }
  return runStateOf({ connector, tasks: [] }) === state && (state !== 'stopped' || status.tasks.length === 0)
}

/**
 * Waits until Connect has taken a write, or throws what became of it. Then it waits a little for the status to show
 * it, which is no condition of success: a connector may take minutes to start.
 */
export async function untilApplied(
  call: CompatRequest,
  what: 'config' | 'state',
  state?: RunState,
): Promise<Status | undefined> {
  const stored = `The ${what === 'config' ? 'config' : `state "${state}"`} of ${call.connectorKey.name} is stored in Patchbay`
  await waitFor(call, stored, () => isTaken(call, what, stored))
  let status: Status | undefined
  await until(call, SHOW_MS, async () => shows((status = await statusOf(call).catch(ifConnectFails)), state))
  return status
}

export function untilDeleted(call: CompatRequest): Promise<void> {
  const stored = `The order to delete ${call.connectorKey.name} is stored in Patchbay`
  return waitFor(call, stored, () => readCurrent(call.app, call.connectorKey).connector?.sync !== 'deleting')
}
