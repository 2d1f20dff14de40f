import { splitList, type Config } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'

/** A config's transforms and predicates: a list of aliases, and each alias's keys under `LIST.ALIAS.`. */

export const CHAINS = ['transforms', 'predicates'] as const
export type Chain = (typeof CHAINS)[number]

/** The alias that a key belongs to. Aliases may hold dots, so the longest wins. */
export function stepOf(config: Config, chain: Chain, key: string): string | undefined {
  return splitList(config[chain])
    .filter((alias) => key.startsWith(`${chain}.${alias}.`))
    .sort((a, b) => b.length - a.length)[0]
}

export const stepKeys = (config: Config, chain: Chain, alias: string): string[] =>
  Object.keys(config).filter((key) => stepOf(config, chain, key) === alias)

function withAliases(config: Config, chain: Chain, aliases: string[]): Config {
  const { [chain]: _former, ...rest } = config
  return aliases.length > 0 ? { ...rest, [chain]: aliases.join(',') } : rest
}

/** An alias that shares its prefix with no key, in the configs or among the `reserved` ones. */
export function freeAlias(chain: Chain, stem: string, configs: Config[], reserved: string[]): string {
  const aliases = configs.flatMap((config) => splitList(config[chain]))
  const keys = [...configs.flatMap((config) => Object.keys(config)), ...reserved]
  let alias = stem
  for (let n = 2; aliases.includes(alias) || keys.some((key) => key.startsWith(`${chain}.${alias}.`)); n++)
    alias = stem + n
  return alias
}

export function addStep(config: Config, chain: Chain, className: string, reserved: string[]): Config {
  const aliases = splitList(config[chain])
  const stem = simpleName(className)
    .replace(/\$.*/, '')
    .replace(/^./, (first) => first.toLowerCase())
  const alias = freeAlias(chain, stem, [config], reserved)
  return { ...withAliases(config, chain, [...aliases, alias]), [`${chain}.${alias}.type`]: className }
}

export function removeStep(config: Config, chain: Chain, alias: string): Config {
  const rest = Object.entries(config).filter(([key]) => stepOf(config, chain, key) !== alias)
  const aliases = splitList(config[chain]).filter((each) => each !== alias)
  return withAliases(Object.fromEntries(rest), chain, aliases)
}

export function moveStep(config: Config, chain: Chain, alias: string, by: -1 | 1): Config {
  const aliases = splitList(config[chain])
  const from = aliases.indexOf(alias)
  if (from < 0 || aliases[from + by] === undefined) return config
  aliases.splice(from + by, 0, ...aliases.splice(from, 1))
  return withAliases(config, chain, aliases)
}

/** The transforms that a predicate decides for. */
export const usersOf = (config: Config, predicate: string): string[] =>
  splitList(config.transforms).filter((alias) => config[`transforms.${alias}.predicate`]?.trim() === predicate)

/** Kafka's own Filter drops every record that it is applied to. Other plugins' filters have conditions of their own. */
export const isFilter = (config: Config, alias: string): boolean =>
  /^(org\.apache\.kafka\.connect\.transforms\.)?Filter$/.test(config[`transforms.${alias}.type`]?.trim() ?? '')

/** The `predicate` key of each Filter that has none. */
export const missingPredicates = (config: Config): string[] =>
  [...new Set(splitList(config.transforms))]
    .filter((alias) => isFilter(config, alias))
    .map((alias) => `transforms.${alias}.predicate`)
    .filter((key) => !config[key]?.trim())

/** Sets a transform's predicate, or with '' takes it away. Connect refuses `negate` without one, so that goes too. */
export function setPredicate(config: Config, alias: string, predicate: string): Config {
  const key = `transforms.${alias}.predicate`
  if (predicate) return { ...config, [key]: predicate }
  const { [key]: _predicate, [`transforms.${alias}.negate`]: _negate, ...rest } = config
  return rest
}

/** `InsertField (value)` for `org.apache.kafka.connect.transforms.InsertField$Value`. */
export const stepTitle = (className: string): string =>
  simpleName(className).replace(/\$(.*)/, (_all, part: string) => ` (${part.toLowerCase()})`)
