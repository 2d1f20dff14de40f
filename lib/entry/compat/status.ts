import { z } from 'zod'
import { stopMeansPause } from '@/lib/domain/catalog/camel/reading'
import { isRunName, unaddressableName } from '@/lib/domain/connector/names'
import { failureKind } from '@/lib/domain/failures/trace'
import { findConnector } from '@/lib/services/connectors/get'
import { connectorView } from '@/lib/services/read-model/connector-view'
import type { CompatRequest } from './request'

/** Statuses come from Connect itself: the worker's last look can be seconds older than a write. */

const instanceSchema = z.object({
  state: z.string(),
  worker_id: z.string().nullish(),
  version: z.string().nullish(),
  trace: z.string().nullish(),
})
type Instance = z.infer<typeof instanceSchema>

const statusSchema = z.object({
  name: z.string(),
  connector: instanceSchema,
  tasks: z.array(z.object({ id: z.number(), ...instanceSchema.shape })),
  type: z.string().nullish(),
})
export type Status = z.infer<typeof statusSchema>

/** Puts the worker's scrubbed traces in place of Connect's, for those who may read them. Others get the kind of failure. */
function masked({ app, caller, connectorKey }: CompatRequest, status: Status): Status {
  if (![status.connector, ...status.tasks].some(({ trace }) => trace)) return status
  const seen = findConnector(app, caller, { ...connectorKey, name: status.name })
  const mask = <Each extends Instance>(each: Each, scrubbed: string | null | undefined): Each =>
    each.trace ? { ...each, trace: scrubbed ?? failureKind(each.trace) } : each
  return {
    ...status,
    connector: mask(status.connector, seen?.instance?.trace),
    tasks: status.tasks.map((task) => mask(task, seen?.tasks.find(({ id }) => id === task.id)?.trace)),
  }
}

/** A client that asked for a pause waits for PAUSED, or asks again and again, so a stop in its place shows as one. */
function asAsked({ app, cluster }: CompatRequest, status: Status): Status {
  const connector = status.connector.state === 'STOPPED' && connectorView(app, cluster, status.name)
  if (!connector || !stopMeansPause(connector.state, connector.config)) return status
  return { ...status, connector: { ...status.connector, state: 'PAUSED' } }
}

/** Undefined while Connect has none. */
export async function statusOf(call: CompatRequest): Promise<Status | undefined> {
  const { cluster, connectorKey } = call
  if (unaddressableName(connectorKey.name)) return (await allStatuses(call)).get(connectorKey.name)
  const status = await cluster.connect.statusAs(connectorKey.name, statusSchema)
  return status && masked(call, asAsked(call, status))
}

export async function allStatuses(call: CompatRequest): Promise<Map<string, Status>> {
  const schema = z.record(z.string(), z.object({ status: statusSchema.optional().catch(undefined) }))
  const all = Object.values(await call.cluster.connect.readAs('/connectors?expand=status', schema))
  return new Map(
    all.flatMap(({ status }) =>
      status && !isRunName(status.name) ? [[status.name, masked(call, asAsked(call, status))]] : [],
    ),
  )
}
