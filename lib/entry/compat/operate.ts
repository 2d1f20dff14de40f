import type { RunState } from '@/lib/domain/connector/config'
import { findConnector } from '@/lib/services/connectors/get'
import { resetTopics } from '@/lib/services/connectors/reset-topics'
import { restartConnector } from '@/lib/services/connectors/restart'
import { setState } from '@/lib/services/connectors/set-state'
import { CompatError } from './errors'
import { existing } from './read'
import { empty, flag, type CompatRequest } from './request'
import { statusOf } from './status'
import { until, untilApplied } from './wait'

const WORKER_LOOK_MS = 10_000

export async function changeState(call: CompatRequest, state: RunState): Promise<Response> {
  const { app, caller, connectorKey } = call
  existing(call, `Unknown connector ${connectorKey.name}`)
  const { sync } = await setState(app, caller, connectorKey, { state })
  // For a frozen name, Connect has been asked already.
  if (sync !== 'frozen') await untilApplied(call, 'state', state)
  return empty(state === 'stopped' ? 204 : 202)
}

/** A caller without the role hears that before anything that Connect has to say. */
function requireOperable(call: CompatRequest): void {
  const { operate } = existing(call, `Unknown connector: ${call.connectorKey.name}`).refusals
  if (operate) throw new CompatError(403, operate)
}

export async function restart(call: CompatRequest): Promise<Response> {
  const { app, caller, connectorKey } = call
  const [includeTasks, onlyFailed] = [flag(call, 'includeTasks'), flag(call, 'onlyFailed')]
  requireOperable(call)
  if (!includeTasks && !onlyFailed) {
    await restartConnector(app, caller, connectorKey, { scope: 'connector' })
    return empty(204)
  }

  const status = await statusOf(call)
  if (!status) throw new CompatError(404, `Status for connector ${connectorKey.name} not found`)
  const scope = !includeTasks ? 'failed-connector' : onlyFailed ? 'failed' : 'all'
  await restartConnector(app, caller, connectorKey, { scope })
  // As in Connect, the answer is the plan: the status from before, with what restarts marked.
  const planned = <Each extends { state: string }>(each: Each): Each =>
    onlyFailed && each.state !== 'FAILED' ? each : { ...each, state: 'RESTARTING', trace: undefined }
  const tasks = includeTasks ? status.tasks.map(planned) : status.tasks
  return Response.json({ ...status, connector: planned(status.connector), tasks }, { status: 202 })
}

export async function restartTask(call: CompatRequest): Promise<Response> {
  const { app, caller, connectorKey, params } = call
  const isWanted = ({ id }: { id: number }): boolean => id === Number(params.task)
  requireOperable(call)
  if (!(await statusOf(call))?.tasks.some(isWanted))
    throw new CompatError(404, `Unknown task: ${connectorKey.name}-${params.task}`)
  // The use case goes by the tasks that the worker has seen.
  await until(call, WORKER_LOOK_MS, () => existing(call).tasks.some(isWanted))
  await restartConnector(app, caller, connectorKey, { scope: Number(params.task) })
  return empty(204)
}

/** Connect accepts this for a name that it does not know, too. */
export async function clearTopics({ app, caller, connectorKey }: CompatRequest): Promise<Response> {
  if (findConnector(app, caller, connectorKey)) await resetTopics(app, caller, connectorKey)
  return empty(202)
}
