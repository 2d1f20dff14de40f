import { invalid } from '@/lib/base/problem'
import { connectorClass, mapConfig, valueAt, type Config } from '@/lib/domain/connector/config'
import { pluginsNamedIn } from '@/lib/domain/plugins/plugin'
import { scrub } from '@/lib/domain/secrets/scrub'
import { HIDDEN, hideSecrets } from '@/lib/domain/secrets/secrets'
import { rateLimit } from '@/lib/entry/http/rate-limit'
import { validateConnector } from '@/lib/services/connectors/validate'
import { readCurrent } from '@/lib/services/write/commit'
import { configOf, readObject } from './body'
import { CompatError } from './errors'
import { definitionsOf, requirePlugin, type Definition } from './plugins'
import { about, type CompatRequest } from './request'
import { teamFor } from './write'

/** Validation runs plugin code on Connect's workers, which may open connections. */
const admit = rateLimit('validations', 40, 5)

/** For a key that no plugin defines, since clients expect each value to have a definition. */
const plainKey = (name: string, type = 'STRING'): Definition => ({
  name,
  type,
  required: false,
  default_value: null,
  importance: 'HIGH',
  documentation: '',
  group: null,
  order_in_group: -1,
  width: 'NONE',
  display_name: name,
  dependents: [],
})

/** The connector's keys, and under their prefixes those of each transform, predicate and converter that it names. */
async function definitionsFor(call: CompatRequest, config: Config): Promise<Map<string, Definition>> {
  const all = new Map<string, Definition>()
  const loaded = new Map<string, Definition[]>()
  for (const { key, prefix, className } of pluginsNamedIn(config)) {
    if (prefix && !all.has(key)) all.set(key, plainKey(key, 'CLASS'))
    const installed = call.cluster.plugins.find(className)?.class
    if (!installed) continue
    if (!loaded.has(installed)) loaded.set(installed, await definitionsOf(call, installed))
    for (const each of loaded.get(installed)!) all.set(prefix + each.name, { ...each, name: prefix + each.name })
  }
  return all
}

/** What a save would say, policy included. Connect echoes resolved secrets, so the values are the caller's own, masked. */
export async function validate(call: CompatRequest): Promise<Response> {
  const { app, caller, cluster, params } = call
  admit(caller)
  const given = configOf(await readObject(call))
  const className = await requirePlugin(call)
  const config: Config = { 'connector.class': className, ...given }
  if (cluster.plugins.find(connectorClass(config))?.class !== className) {
    const message = `Included connector type ${connectorClass(config)} does not match request type ${params.plugin}`
    throw new CompatError(400, message)
  }

  const { connectorKey } = about(call, config.name ?? '')
  const current = readCurrent(app, connectorKey)
  const { errors, hints } = await validateConnector(app, caller, connectorKey, { config, team: teamFor(call, current) })
  if (errors.some(({ key }) => key === 'team')) throw invalid(errors)

  const definitions = await definitionsFor(call, config)
  for (const { key } of errors) if (!definitions.has(key)) definitions.set(key, plainKey(key))
  const secretKeys = cluster.plugins.secretKeys(config)
  const shown = mapConfig(hideSecrets(config, secretKeys), (value) => scrub(value, config, secretKeys))
  const configs = [...definitions].map(([name, definition]) => {
    const hint = hints.find(({ key }) => key === name)
    const sent = valueAt(shown, name)
    const value = {
      name,
      value: sent && current.connector?.config[name] === HIDDEN ? HIDDEN : (sent ?? definition.default_value ?? null),
      recommended_values: hint?.recommended ?? [],
      errors: errors.flatMap(({ key, message }) => (key === name ? [message] : [])),
      visible: hint?.visible ?? true,
    }
    return { definition, value }
  })
  const groups = [...new Set(configs.flatMap(({ definition }) => definition.group ?? []))]
  return Response.json({ name: connectorClass(config), error_count: errors.length, groups, configs })
}
