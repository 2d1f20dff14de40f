import { isConnectError } from '@/lib/adapters/connect/errors'
import { seenOf } from '@/lib/adapters/records/status'
import { streamOf } from '@/lib/base/stream'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import type { Connector, ConnectorDetail } from '@/lib/domain/connector/view'
import { topicsRevealValues } from '@/lib/domain/topics/topic-usage'
import { findConnector } from '@/lib/services/connectors/get'
import { CompatError } from './errors'
import type { CompatRequest } from './request'
import { allStatuses, statusOf, type Status } from './status'

interface Info {
  name: string
  config: Config
  tasks: { connector: string; task: number }[]
  type: string
}

/** Connect words an absence differently from call to call, and some clients match the words. */
export function existing(
  { app, caller, connectorKey }: CompatRequest,
  absent = `Connector ${connectorKey.name} not found`,
): ConnectorDetail {
  const connector = findConnector(app, caller, connectorKey)
  if (!connector) throw new CompatError(404, absent)
  return connector
}

/** For what can be answered without Connect. */
export function ifConnectFails(error: unknown): undefined {
  if (!isConnectError(error)) throw error
}

export function infoOf({ app, cluster }: CompatRequest, { name, config }: Connector, status: Status | undefined): Info {
  const tasks = status?.tasks ?? seenOf(app.status, cluster.name, name)?.tasks ?? []
  return {
    name,
    config,
    tasks: tasks.map(({ id }) => ({ connector: name, task: id })),
    type: cluster.plugins.find(connectorClass(config))?.type ?? status?.type ?? 'unknown',
  }
}

export async function listAll(call: CompatRequest): Promise<Response> {
  const { app, cluster, request } = call
  const connectors = app.views.all().flatMap(({ connector }) => (connector.cluster === cluster.name ? [connector] : []))
  const expand = new URL(request.url).searchParams.getAll('expand')
  if (expand.length === 0) return Response.json(connectors.map(({ name }) => name))

  const [withInfo, withStatus] = [expand.includes('info'), expand.includes('status')]
  const statuses = await (withStatus ? allStatuses(call) : allStatuses(call).catch(ifConnectFails))
  function* pieces(): Generator<string> {
    yield '{'
    for (const [index, connector] of connectors.filter(({ name }) => !withStatus || statuses?.has(name)).entries()) {
      const status = statuses?.get(connector.name)
      const parts = { ...(withStatus && { status }), ...(withInfo && { info: infoOf(call, connector, status) }) }
      yield `${index > 0 ? ',' : ''}${JSON.stringify(connector.name)}:${JSON.stringify(parts)}`
    }
    yield '}'
  }
  return new Response(streamOf(pieces()), { headers: { 'Content-Type': 'application/json' } })
}

export async function readConnector(call: CompatRequest): Promise<Response> {
  return Response.json(infoOf(call, existing(call), await statusOf(call).catch(ifConnectFails)))
}

export const readConnectorConfig = (call: CompatRequest): Response => Response.json(existing(call).config)

export async function readStatus(call: CompatRequest): Promise<Response> {
  const absent = `No status found for connector ${call.connectorKey.name}`
  existing(call, absent)
  const status = await statusOf(call)
  if (!status) throw new CompatError(404, absent)
  return Response.json(status)
}

export async function readTaskStatus(call: CompatRequest): Promise<Response> {
  const absent = `No status found for task ${call.connectorKey.name}-${call.params.task}`
  existing(call, absent)
  const task = (await statusOf(call))?.tasks.find(({ id }) => id === Number(call.params.task))
  if (!task) throw new CompatError(404, absent)
  return Response.json(task)
}

function ifAbsent(error: unknown): undefined {
  if (!isConnectError(error) || error.code !== 'absent') throw error
}

export async function readTopics({ app, caller, cluster, connectorKey }: CompatRequest): Promise<Response> {
  const connector = findConnector(app, caller, connectorKey)
  const refusal = connector?.refusals.traces
  if (refusal) {
    // Connect may be running another config than the registry's.
    const configs = [
      connector.config,
      await cluster.connect.config(connectorKey.name, { patient: true }).catch(ifAbsent),
    ]
    if (configs.some((config) => config && topicsRevealValues(config)))
      throw new CompatError(403, `Its topics could show a secret, or what a reference stands for. ${refusal}`)
  }
  return Response.json({
    [connectorKey.name]: { topics: connector ? await cluster.connect.activeTopics(connectorKey.name) : [] },
  })
}
