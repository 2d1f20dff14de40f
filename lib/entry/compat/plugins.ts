import { z } from 'zod'
import { isProblem } from '@/lib/base/problem'
import { getPlugin } from '@/lib/services/clusters/list-plugins'
import { CompatError } from './errors'
import { flag, type CompatRequest } from './request'

/** These answers say nothing of any connector, and are passed on as Connect gives them. */

const definitionSchema = z.looseObject({
  name: z.string(),
  type: z.string(),
  default_value: z.string().nullish(),
  group: z.string().nullish(),
})
export type Definition = z.infer<typeof definitionSchema>

export async function readRoot({ cluster }: CompatRequest): Promise<Response> {
  return Response.json(await cluster.connect.readAs('/', z.looseObject({ version: z.string() })))
}

export async function readHealth({ cluster }: CompatRequest): Promise<Response> {
  return (await cluster.connect.healthy())
    ? Response.json({ status: 'healthy', message: 'Worker has completed startup and is ready to handle requests.' })
    : Response.json({ status: 'unhealthy', message: 'Kafka Connect fails its health check.' }, { status: 500 })
}

export async function listInstalled(call: CompatRequest): Promise<Response> {
  const path = `/connector-plugins?connectorsOnly=${flag(call, 'connectorsOnly', true)}`
  return Response.json(await call.cluster.connect.readAs(path, z.array(z.looseObject({ class: z.string() }))))
}

/** `className` is an installed plugin's. */
export const definitionsOf = ({ cluster }: CompatRequest, className: string): Promise<Definition[]> =>
  cluster.connect.readAs(`/connector-plugins/${encodeURIComponent(className)}/config`, z.array(definitionSchema))

/** The full name of the plugin in the path. */
export async function requirePlugin({ app, cluster, params }: CompatRequest): Promise<string> {
  const plugin = await getPlugin(app, cluster.name, params.plugin!).catch((error: unknown) => {
    throw isProblem(error, 'not-found') ? new CompatError(404, `Unknown plugin ${params.plugin}.`) : error
  })
  return plugin.class
}

export async function readDefinitions(call: CompatRequest): Promise<Response> {
  return Response.json(await definitionsOf(call, await requirePlugin(call)))
}
