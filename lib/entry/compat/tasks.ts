import { z } from 'zod'
import { configSchema } from '@/lib/adapters/connect/schemas'
import { refusalsFor } from '@/lib/domain/access/access'
import { mapConfig, valueAt, type Config } from '@/lib/domain/connector/config'
import { unaddressableName } from '@/lib/domain/connector/names'
import { referencesIn } from '@/lib/domain/secrets/references'
import { scrub } from '@/lib/domain/secrets/scrub'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { knownSecrets } from '@/lib/services/secrets/known-secrets'
import { CompatError } from './errors'
import { existing } from './read'
import type { CompatRequest } from './request'

const tasksSchema = z.array(
  z.object({ id: z.object({ connector: z.string(), task: z.number() }), config: configSchema }),
)

/**
 * A plugin may copy any value, a resolved reference too, into a task's config under a key of its own. So a value that
 * the connector does not show is treated like a trace, and is hidden from everyone where there is a reference.
 */
export async function listTasks(call: CompatRequest): Promise<Response> {
  const { app, caller, cluster, connectorKey } = call
  const { config: shown, team } = existing(call)
  const problem = unaddressableName(connectorKey.name)
  if (problem) throw new CompatError(400, problem)
  const [tasks, inConnect] = await Promise.all([
    cluster.connect.readAs(`/connectors/${encodeURIComponent(connectorKey.name)}/tasks`, tasksSchema),
    cluster.connect.config(connectorKey.name, { patient: true }),
  ])
  await cluster.plugins.ensure(inConnect)

  // Without an applied claim, what Connect has under this name is not the team's.
  const owner = cluster.stored(connectorKey.name).claim?.phase === 'applied' ? team : null
  const trusted =
    !refusalsFor(caller, cluster.rights, owner).traces &&
    Object.values(inConnect).every((value) => referencesIn(value).length === 0)
  const known: Config = Object.fromEntries((await knownSecrets(app, connectorKey, inConnect)).entries())
  const knownKeys = new Set(Object.keys(known))

  function mask(config: Config): Config {
    const secretKeys = cluster.plugins.secretKeys({ ...inConnect, ...config })
    return mapConfig(config, (value, key) => {
      if (value === valueAt(shown, key) || key === 'task.class') return value
      return trusted && !secretKeys.has(key) && shown[key] !== HIDDEN ? scrub(value, known, knownKeys) : HIDDEN
    })
  }
  return Response.json(tasks.map(({ id, config }) => ({ id, config: mask(config) })))
}
