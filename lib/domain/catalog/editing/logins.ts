import { CHAINS, stepKeys, stepOf, type Chain } from '@/lib/domain/catalog/chain'
import { splitList, valueAt, type Config } from '@/lib/domain/connector/config'
import { holdsSecretHeader } from '@/lib/domain/secrets/headers'
import { isAmbiguousName, isSecretName, keyWords } from '@/lib/domain/secrets/names'
import { referencesIn } from '@/lib/domain/secrets/references'
import { HIDDEN } from '@/lib/domain/secrets/secrets'

/** Finds the logins of two configs, as shown. A login is a user, its secrets and its way of signing in. */

export interface LoginKeys {
  /** `connector`, or the prefix of the client that signs in, such as `value.converter`. */
  id: string
  /** Its keys in either config. */
  keys: string[]
  /** The transforms that carry it, and their predicates. */
  steps: Record<Chain, string[]>
}

const CONNECTOR = 'connector'

const WHO =
  /(^|\.)(user(\.?(name|id))?|login|principal|(client|tenant|app|application)\.(id|email)|consumer\.key|role(\.arn)?|external\.id|(service\.)?account\.(name|email)|profile(\.credentials)?\.name|profile|delegate)$/
const HOW =
  /(^|\.)(sasl|jaas|kerberos|oauth2?|credentials?|keystore|authenticator)(\.|$)|(^|\.)(auth|authentication|login|grant)\.(type|method|mode|mechanism|scheme|source|domain|preemptive|config)(\.|$)|(^|\.)(authentication|security\.protocol|private\.key\.(file|path|uri))$/
/** Whom a client trusts, how data is encrypted, and how long it waits are no part of who it is. */
const UNRELATED = /(^|\.)(truststore|encryption|decryption|cipher|sse|licen[cs]e)(\.|$)|\.(ms|seconds|timeout)$/
/** A Kafka client's id only names it in logs and quotas. */
const KAFKA_CLIENT_ID = /(^|\.)(producer|consumer|admin|override|cluster)\.client\.id$/
/** The clients that sign in somewhere else than the connector does. */
const CLIENT =
  /^((key|value|header)\.converter|(producer|consumer|admin)\.override|source|target|schema\.history|database\.history|confluent\.topic|reporter)(?=\.)|schema\.registry|proxy/
/** These decide which of a record's headers Camel sends on. */
const HEADER_FILTERS = ['camel.remove.headers.pattern', 'camel.map.headers']

export const holdsSecret = (value: string | null): boolean => value === HIDDEN || referencesIn(value ?? '').length > 0

/** Whether a key's name says that it holds a user, a credential or a way of signing in. */
export function isLoginKey(key: string): boolean {
  const words = keyWords(key)
  if (UNRELATED.test(words) || KAFKA_CLIENT_ID.test(words)) return false
  return WHO.test(words) || HOW.test(words) || isSecretName(key) || isAmbiguousName(key)
}

/** The transforms that put a credential into a header. */
export function headerSteps(config: Config): string[] {
  return splitList(config.transforms).filter((alias) => {
    const key = `transforms.${alias}.value.literal`
    return holdsSecret(valueAt(config, key)) && holdsSecretHeader(key, '', config)
  })
}

const headersOf = (config: Config): string =>
  headerSteps(config)
    .map((alias) => config[`transforms.${alias}.header`])
    .sort()
    .join()

export function loginsOf(source: Config, target: Config): LoginKeys[] {
  const logins = new Map<string, LoginKeys>()
  const taken = new Set<string>()
  function add(id: string, keys: string[]): LoginKeys {
    const login = logins.get(id) ?? { id, keys: [], steps: { transforms: [], predicates: [] } }
    for (const key of keys) {
      if (!taken.has(key)) login.keys.push(key)
      taken.add(key)
    }
    logins.set(id, login)
    return login
  }
  const addStep = (id: string, chain: Chain, alias: string): void =>
    void add(id, [...stepKeys(source, chain, alias), ...stepKeys(target, chain, alias)]).steps[chain].push(alias)
  const onlyOnTarget = (chain: Chain): string[] =>
    splitList(target[chain]).filter((alias) => !splitList(source[chain]).includes(alias))

  const carriers = new Map([source, target].flatMap(headerSteps).map((alias) => [alias, CONNECTOR]))
  for (const alias of onlyOnTarget('transforms')) {
    const secret = stepKeys(target, 'transforms', alias).some((key) => holdsSecret(target[key]!))
    if (secret && !carriers.has(alias)) carriers.set(alias, `transforms.${alias}`)
  }
  for (const [alias, id] of carriers) {
    addStep(id, 'transforms', alias)
    const predicate = target[`transforms.${alias}.predicate`]?.trim() ?? ''
    if (onlyOnTarget('predicates').includes(predicate)) addStep(id, 'predicates', predicate)
  }
  if (headersOf(source) !== headersOf(target)) add(CONNECTOR, HEADER_FILTERS)

  for (const config of [source, target]) {
    for (const [key, value] of Object.entries(config)) {
      const isHeader = holdsSecret(value) && /(^|\.)headers?(\.|$)/.test(keyWords(key))
      // Whatever its name, a secret that both have may be the user's.
      const isShared = source[key] === HIDDEN && target[key] === HIDDEN && !UNRELATED.test(keyWords(key))
      if (taken.has(key) || !(isLoginKey(key) || isHeader || isShared)) continue
      const chain = CHAINS.find((each) => key.startsWith(`${each}.`))
      const alias = chain && stepOf(config, chain, key)
      // A step that only the source has comes with its keys, so it has no counterpart to be mixed with.
      if (chain && !(alias && [source, target].every((each) => splitList(each[chain]).includes(alias)))) continue
      add(chain ? `${chain}.${alias}` : (CLIENT.exec(keyWords(key))?.[0] ?? CONNECTOR), [key])
    }
  }
  return [...logins.values()]
}

/** `config` with this login as `owner` has it. A step that it gains follows the one that it follows in `owner`. */
export function withLogin(config: Config, { keys, steps }: LoginKeys, owner: Config): Config {
  const entries = new Map(Object.entries(config))
  for (const key of keys) {
    const value = valueAt(owner, key)
    if (value === null) entries.delete(key)
    else entries.set(key, value)
  }
  for (const chain of CHAINS) {
    const [had, owned] = [splitList(config[chain]), splitList(owner[chain])]
    const aliases = had.filter((alias) => !steps[chain].includes(alias) || owned.includes(alias))
    for (const [at, alias] of owned.entries()) {
      if (!steps[chain].includes(alias) || aliases.includes(alias)) continue
      const previous = owned.slice(0, at).findLast((each) => aliases.includes(each))
      aliases.splice(previous === undefined ? 0 : aliases.indexOf(previous) + 1, 0, alias)
    }
    if (aliases.join() === had.join()) continue
    if (aliases.length === 0) entries.delete(chain)
    else entries.set(chain, aliases.join() === owned.join() ? owner[chain]! : aliases.join())
  }
  return Object.fromEntries(entries)
}
