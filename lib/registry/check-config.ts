import { checkConfig as checkAgainstCard } from '@/lib/catalog/check-config'
import { checkKamelet } from '@/lib/catalog/check-kamelet'
import { isConnectError } from '@/lib/connect/errors'
import { checkDefinition } from '@/lib/connector/check-definition'
import { connectorClass, type Config } from '@/lib/connector/config'
import { invalid, Problem, type FieldError } from '@/lib/connector/problem'
import { scrub } from '@/lib/connector/scrub'
import { referencesIn } from '@/lib/connector/references'
import type { Hint } from '@/lib/connector/validation'
import type { ClusterRuntime } from '@/lib/runtime'

const VALIDATE_TIMEOUT_MS = 8000
const MAX_RECOMMENDED = 500

export interface Checked {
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
    throw new Problem(
      'unavailable',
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

/** What the card and the plugin's definition say, for a config that may not be sent to Connect. */
export function checkWithoutConnect({ plugins }: ClusterRuntime, config: Config): FieldError[] {
  const [plugin, definition] = [plugins.find(connectorClass(config)), plugins.definition(connectorClass(config))]
  const defined = plugin && definition ? checkDefinition(config, definition, plugin.type) : []
  return [...checkAgainstCard(config), ...checkKamelet(config), ...defined]
}

/** Checks an opened config against its card, and then asks Connect. Call `requireDefinition` first. */
export async function checkConfig(
  { connect, plugins }: ClusterRuntime,
  config: Config,
  secretKeys: ReadonlySet<string>,
): Promise<Checked> {
  const cardErrors = [...checkAgainstCard(config), ...checkKamelet(config)]
  const merged = (errors: FieldError[], checkedByConnect: boolean, hints: Hint[] = []): Checked => ({
    hints,
    errors: [...cardErrors, ...errors].filter(({ key }, i, all) => all.findIndex((other) => other.key === key) === i),
    checkedByConnect,
  })
  try {
    const results = await connect.validate(config, { timeoutMs: VALIDATE_TIMEOUT_MS })
    const errors = results.flatMap(({ name, errors }) => errors.map((text) => relay(name, text, config, secretKeys)))
    const hints = results
      .filter(({ visible, recommended }) => !visible || recommended.length > 0)
      .map(({ name, visible, recommended }) => ({
        key: name,
        visible,
        recommended: recommended.slice(0, MAX_RECOMMENDED),
      }))
    return merged(errors, true, hints)
  } catch (error) {
    if (!isConnectError(error)) throw error
    if (error.code === 'rejected') {
      const text = error.detail || error.message
      const key = blamedKey(config, text)
      return merged([relay(key, text, config, secretKeys)], true)
    }
    const className = connectorClass(config)
    return merged(checkDefinition(config, plugins.definition(className)!, plugins.find(className)!.type), false)
  }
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
