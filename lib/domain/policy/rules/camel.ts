import { byKey } from '@/lib/base/by-key'
import { damageTo } from '@/lib/domain/catalog/camel-values/damage'
import { holdsSql, positionsOf, type Position } from '@/lib/domain/catalog/camel-values/positions'
import { keepsQueryInUrl, queryProblem } from '@/lib/domain/catalog/camel-values/url-query'
import { allowedCamelKeys } from '@/lib/domain/catalog/camel/allowed-keys'
import { findKamelet } from '@/lib/domain/catalog/camel/kamelets'
import type { Binding } from '@/lib/domain/catalog/card'
import { WAIT_FOR_KAFKA } from '@/lib/domain/catalog/cards/camel-classes'
import { USE_ERROR_HANDLER } from '@/lib/domain/catalog/cards/camel-delivery'
import { EXACT_DECIMALS, ISO_DATES } from '@/lib/domain/catalog/cards/sql-kamelets'
import { recognise } from '@/lib/domain/catalog/catalog'
import { hasSecretName } from '@/lib/domain/catalog/generated/generate-card'
import { simpleName } from '@/lib/domain/plugins/plugin'
import { anyOf, eachKey, type Check, type RuleViolation, type PolicyInput } from '@/lib/domain/policy/rule'
import { hasReference } from '@/lib/domain/secrets/references'
import { HIDDEN, keyWords } from '@/lib/domain/secrets/secrets'
import { isGenericCamel } from './classes'

/** Every key reaches Camel, which can load classes, so only an allow-list is sound. */

/** These keys only switch a feature of Camel off, and generated cards set them. */
const SWITCHED_OFF = ['camel.main.streamCachingEnabled', 'camel.map.headers', 'camel.map.properties']
/** The connector's own keys for pace, retries and duplicates. They name no class, address or topic. */
export const CAMEL_TUNING =
  /^camel\.(error\.handler(\.max\.redeliveries|\.redelivery\.delay)?|aggregation\.(size|timeout)|idempotency\.(enabled|expression\.(type|header)|memory\.dimension)|source\.(max(BatchPollSize|PollDuration|NotCommittedRecords)|pollingConsumer(QueueSize|BlockTimeout|BlockWhenFull)|camelMessageHeaderKey))$/
/** Other values of these reach Kafka with a client of Camel's own, or copy records into the worker's log. */
const DEFAULT_ONLY = Object.entries({
  'camel.idempotency.repository.type': 'memory',
  'camel.source.contentLogLevel': 'OFF',
  'camel.sink.contentLogLevel': 'OFF',
})
/** Cards and cures set these. With its value here, each changes only how faithfully records are carried. */
const SAFEGUARDS = [USE_ERROR_HANDLER, WAIT_FOR_KAFKA, EXACT_DECIMALS, ISO_DATES]
export const isSafeguard = (key: string, value: string | null): boolean =>
  SAFEGUARDS.some((each) => each.key === key && each.value === value)
const OPTION = /^camel\.((source|sink)\.(endpoint\.|contentLogLevel$|max\w+$)|component\.|kamelet\.|map\.|remove\.)/

export const isCamel = (className: string): boolean =>
  className.startsWith('org.apache.camel.') || simpleName(className).startsWith('Camel')

/** Working out a binding's keys costs more than checking a config against them. */
const keysOfBinding = new WeakMap<Binding, ReadonlyMap<string, string[] | null>>()

function allowedKeys({ config, className }: PolicyInput): Map<string, string[] | null> {
  const bound = recognise(config)
  if (bound && !keysOfBinding.has(bound.binding)) keysOfBinding.set(bound.binding, allowedCamelKeys(bound))
  const allowed = new Map(bound && keysOfBinding.get(bound.binding))
  for (const { key } of findKamelet(className)?.keys ?? []) allowed.set(key, null)
  for (const key of SWITCHED_OFF) if (!allowed.has(key)) allowed.set(key, ['false'])
  for (const [key, value] of DEFAULT_ONLY) if (!allowed.has(key)) allowed.set(key, [value])
  for (const { key, value } of SAFEGUARDS) allowed.set(key, [value])
  return allowed
}

const keys: Check = (input) => {
  const { config, className, direction } = input
  const given = Object.entries(config).filter(([key]) => /^\s*camel\./i.test(key) && !CAMEL_TUNING.test(key))
  if (given.length === 0) return []
  const allowed = allowedKeys(input)
  const url = `camel.${direction}.url`
  const cardless = isGenericCamel(className) && !recognise(config)
  return given.flatMap(([key, value]): RuleViolation[] => {
    const values = allowed.get(key)
    if (values === null || values?.includes(value.trim()) || (values && value === HIDDEN)) return []
    const grants = OPTION.test(key) ? 'credentials' : 'worker'
    // With no card at all, the component or URL is the fault. `repurposingViolations` guards its options.
    const blamed = config[url]?.trim() ? url : `camel.${direction}.component`
    // Until a form has its address, there is no endpoint for these keys to act on.
    const isOption = /^camel\.(source|sink)\.(endpoint|path|component)/.test(key)
    if (cardless && key !== blamed && (isOption || (!config[blamed]?.trim() && key.startsWith('camel.remove.'))))
      return []
    const message = values
      ? `Use ${anyOf(values)}.`
      : cardless && key === blamed
        ? "Camel's generic classes may be used only as a card uses them. Start from a card in the catalog."
        : "Camel takes only the keys that this connector's card or Kamelet has. Remove this one."
    return [{ key, rule: 'camel-keys', message, grants }]
  })
}

function entersUri(key: string, className: string): boolean {
  if (/^camel\.(source|sink)\.(path|endpoint)\./.test(key)) return true
  const known = findKamelet(className)?.keys.find((each) => each.key === key)
  return known !== undefined && !known.secret && !['message', 'schedule'].includes(known.name)
}

const ADDRESS_KEY = /(^|\.)(ur[il]s?|hosts?|servers?|brokers?)(\.|$)/
const SELF_CONTAINED: Position[] = ['path', 'sql', 'option', 'sql-option', 'raw-option', 'generic']

/** Whether a value's `?` and `&` arrive as text. In an address they would be options for the client that gets it. */
function staysText(key: string, written: string): boolean {
  const positions = positionsOf(key)
  if (positions.length === 0 || damageTo(positions, written)) return false
  if (positions.every((position) => position === 'text')) return isLoginKey(key)
  const isAddress = !holdsSql(key) && (written.includes('://') || ADDRESS_KEY.test(keyWords(key)))
  return !isAddress && positions.every((position) => SELF_CONTAINED.includes(position))
}

function expressionIn(key: string, value: string, { className, written }: PolicyInput): string | undefined {
  if (value.includes('{{')) return 'Camel would read "{{" as a property of the worker.'
  if (!key.startsWith('camel.')) return undefined
  if (key === 'camel.idempotency.expression.header' && !/^[\w-]+$/.test(value))
    return "Camel puts this header's name into an expression, and would run any punctuation in it."
  // What is left of a value without its config-provider references, which have a rule of their own.
  const literal = value.replace(/\$\{[\w.-]{1,64}:[^{}]{0,2048}\}/g, '_')
  if (/\$(simple)?\{/.test(literal)) return 'Camel would run "${…}" as an expression.'
  const channel = /^camel\.kamelet\.slack-\w+\.channel$/.test(key) && /^#[\w-]+$/.test(value)
  if (value.startsWith('#') && !channel) return 'Camel would read a leading "#" as a bean or class.'
  if (
    /[?&]/.test(literal) &&
    entersUri(key, className) &&
    !keepsQueryInUrl(key) &&
    !staysText(key, written[key] ?? value)
  )
    return 'Camel would read "?" or "&" as the start of an option.'
}

const isLoginKey = byKey(
  (key) => hasSecretName(key) || /(^|\.)(user(\.?name)?|(client|tenant)\.id)$/.test(keyWords(key)),
)

/** Camel reads what a reference stands for as it reads a typed value, so only a credential may be one. */
function mayBeReference(key: string, className: string): boolean {
  if (!key.startsWith('camel.') || isLoginKey(key)) return true
  return findKamelet(className)?.keys.some((each) => each.key === key && each.secret) ?? false
}

const expressions = eachKey((key, value, input) => {
  const { className } = input
  // The one bean that a config may name is a safeguard: the connector's own error handler, which only retries.
  if (!isCamel(className) || isSafeguard(key, value)) return undefined
  const refusal = (message: string): Omit<RuleViolation, 'key'> => ({
    rule: 'camel-expressions',
    message,
    grants: 'credentials',
  })
  const cause = expressionIn(key, value, input)
  if (cause) return refusal(`${cause} Use a value without it.`)
  const inQuery = keepsQueryInUrl(key) && queryProblem(value)
  if (inQuery) return refusal(inQuery)
  if (hasReference(value) && !mayBeReference(key, className))
    return refusal(
      'Camel may read what a reference holds as an option or an expression. Write this out, and keep references for credentials.',
    )
})

export const CAMEL_CHECKS: Check[] = [keys, expressions]
