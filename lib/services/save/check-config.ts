import { awaitValidation } from '@/lib/adapters/connect/await-validation'
import { isBreakage } from '@/lib/adapters/connect/errors'
import type { Plugins } from '@/lib/adapters/connect/plugins'
import type { ClusterRuntime } from '@/lib/adapters/runtime'
import { firstOfEachKey, invalid, notAttempted, type FieldError } from '@/lib/base/problem'
import { CONNECT_WAITS_SECONDS, type Hint } from '@/lib/contract/schemas/validation'
import { checkConfig as checkAgainstCard } from '@/lib/domain/catalog/checks/check-config'
import { checkDefinition } from '@/lib/domain/catalog/checks/definition'
import { checkKamelet } from '@/lib/domain/catalog/checks/kamelet'
import { keyAtFault } from '@/lib/domain/catalog/checks/login-errors'
import { checkAgainstMirrors } from '@/lib/domain/catalog/checks/mirror'
import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { pluginsNamedIn } from '@/lib/domain/plugins/plugin'
import { pinIn, pinKey, resolveVersion } from '@/lib/domain/plugins/plugin-version'
import { referencesIn } from '@/lib/domain/secrets/references'
import { scrub } from '@/lib/domain/secrets/scrub'
import type { App } from '@/lib/services/app'

const MAX_RECOMMENDED = 500

export interface ConfigCheck {
  errors: FieldError[]
  /** False while Connect is away: the config was then checked against its definition only. */
  checkedByConnect: boolean
  hints: Hint[]
}

/** Throws unless the config's definitions are at hand. Without them we could not tell which values to seal. */
export async function requireDefinition({ name, plugins }: ClusterRuntime, config: Config): Promise<void> {
  const className = connectorClass(config)
  if (!className) throw invalid([{ key: 'connector.class', message: 'This is required.' }])
  await plugins.ensure(config)
  const type = plugins.find(className)?.type
  if (plugins.list && type !== 'source' && type !== 'sink') {
    throw invalid([{ key: 'connector.class', message: `No connector plugin of this name is installed on ${name}.` }])
  }
  if (!plugins.declaredSecrets(config)) {
    const faults = pluginsNamedIn(config).flatMap(({ key, prefix, className }) => {
      const message = plugins.fault(className, pinIn(config, prefix))
      return message ? [{ key, message }] : []
    })
    if (faults.length > 0) throw invalid(faults)
    throw notAttempted(
      `Kafka Connect on ${name} does not answer, and this plugin's definition is needed to tell which values are secret. Nothing was saved.`,
    )
  }
}

/** Connect resolves references before it validates, and its messages quote values. */
function relay(key: string, text: string, config: Config, secretKeys: ReadonlySet<string>): FieldError {
  if (referencesIn(config[key] ?? '').length > 0) {
    return { key, message: 'Kafka Connect refuses the value that this reference stands for, or cannot resolve it.' }
  }
  return { key, message: scrub(text, config, secretKeys).split('\n')[0]!.slice(0, 600) }
}

/** The pins that no installed version meets, each with the key that names its plugin. Connect before 4.1 ignores pins. */
function unmetPins(plugins: Plugins, config: Config): { error: FieldError; classKey: string }[] {
  if (!plugins.definition(connectorClass(config))?.some(({ name }) => name === pinKey(''))) return []
  return pluginsNamedIn(config).flatMap(({ key, prefix, className }) => {
    const [pin, installed] = [pinIn(config, prefix), plugins.versions(className)]
    if (pin === undefined || referencesIn(pin).length > 0 || installed.length === 0) return []
    if (resolveVersion(installed, pin)) return []
    const message = `This version is not installed. Kafka Connect has ${installed.join(', ')}. Without this key, it runs the newest.`
    return [{ error: { key: pinKey(prefix), message }, classKey: key }]
  })
}

function checkAgainstDefinition(plugins: Plugins, config: Config): FieldError[] {
  const className = connectorClass(config)
  const [plugin, definition] = [plugins.find(className), plugins.definition(className, pinIn(config, ''))]
  const defined = plugin && definition ? checkDefinition(config, definition, plugin.type) : []
  return [...unmetPins(plugins, config).map(({ error }) => error), ...defined]
}

/** What the card and the plugin's definition say, for a config that may not be sent to Connect. */
export function checkWithoutConnect({ plugins }: ClusterRuntime, config: Config): FieldError[] {
  return [...checkAgainstCard(config), ...checkKamelet(config), ...checkAgainstDefinition(plugins, config)]
}

/** Checks an opened config against its card, and then asks Connect. Call `requireDefinition` first. */
export async function checkConfig(
  { name: cluster, connect, plugins }: ClusterRuntime,
  config: Config,
  secretKeys: ReadonlySet<string>,
): Promise<ConfigCheck> {
  const cardErrors = [...checkAgainstCard(config), ...checkKamelet(config)]
  const merged = (errors: FieldError[], checkedByConnect: boolean, hints: Hint[] = []): ConfigCheck => ({
    hints,
    errors: firstOfEachKey([...cardErrors, ...errors]),
    checkedByConnect,
  })
  const outcome = await awaitValidation(connect, config)
  const pins = unmetPins(plugins, config)
  if ('keys' in outcome) {
    const results = outcome.keys
    const relayed = results.flatMap(({ name, errors }) =>
      errors.map((text) => relay(keyAtFault(name, text, config), text, config, secretKeys)),
    )
    // Connect has the last word on a pin. It blames the class too, which is not at fault.
    const refused = pins.filter(({ error }) => relayed.some(({ key }) => key === error.key))
    const errors = [
      ...refused.map(({ error }) => error),
      ...relayed.filter(({ key }) => !refused.some(({ classKey }) => classKey === key)),
    ]
    const hints = results
      .filter(({ visible, recommended }) => !visible || recommended.length > 0)
      .map(({ name, visible, recommended }) => ({
        key: name,
        visible,
        recommended: recommended.slice(0, MAX_RECOMMENDED),
      }))
    return merged(errors, true, hints)
  }
  const { error, slow } = outcome
  if (isBreakage(error)) {
    // With some plugins, all that Connect says of a version that it lacks is a NullPointerException.
    const pinErrors = pins.map((pin) => pin.error)
    if (pinErrors.length > 0) return merged(pinErrors, true)
    // A plugin's own exception may quote what a reference stands for, which cannot be scrubbed.
    const mayQuote = error.code !== 'rejected' && Object.values(config).some((value) => referencesIn(value).length > 0)
    const text = mayQuote ? `${error.message} The worker's log has the cause.` : error.detail || error.message
    return merged([relay(blamedKey(config, text), text, config, secretKeys)], true)
  }
  if (slow) {
    throw notAttempted(
      `Kafka Connect on ${cluster} did not finish validating this config, for which it allows ${CONNECT_WAITS_SECONDS} s. Check that its workers can reach the addresses in it. Nothing was saved.`,
    )
  }
  return merged(checkAgainstDefinition(plugins, config), false)
}

/** Some faults fail the whole call, with a sentence that names a client's key without its prefix. */
function blamedKey(config: Config, text: string): string {
  const keys = Object.keys(config)
  const named = /for configuration ([\w.-]*\w)/.exec(text)?.[1]
  const unresolved = (key: string): boolean =>
    referencesIn(config[key]!).some((reference) => text.includes(reference.split(':')[1] || reference))
  return (
    keys.find((key) => named && (key === named || key.endsWith(`.${named}`))) ??
    keys.find(unresolved) ??
    'connector.class'
  )
}

/** Looks at every Connect cluster, since the two directions of a mirror usually run on different ones. */
export function checkMirrorLoops(app: App, connectorKey: ConnectorKey, config: Config): FieldError[] {
  if (mirrorKind(config) !== 'Source') return []
  const others = app.views
    .all()
    .map(({ connector }) => connector)
    .filter(
      ({ cluster, name, sync }) =>
        sync !== 'deleting' && (cluster !== connectorKey.cluster || name !== connectorKey.name),
    )
  return checkAgainstMirrors(config, others)
}
