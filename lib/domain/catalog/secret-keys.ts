import type { Config } from '@/lib/domain/connector/config'
import { fieldsOf, isFieldRule, type BoundCard } from './card'
import { CARDS } from './catalog'

/** Secrets that their plugins do not type as PASSWORD, and that no card asks for. */
const UNTYPED =
  /^gcp\.credentials\.json$|^camel\..*\.(serviceAccountKey|privateKeyPassphrase|authPassword|password|clientSecret|refreshToken)$/

function secretKeysOf(bound: BoundCard): string[] {
  const secret = fieldsOf(bound).flatMap(({ id, kind }) => (kind === 'secret' || kind === 'key-file' ? [id] : []))
  return bound.binding.rules.filter((rule) => isFieldRule(rule) && secret.includes(rule.field)).map(({ key }) => key)
}

const ASKED_FOR = new Set(CARDS.flatMap((card) => card.bindings.flatMap((binding) => secretKeysOf({ card, binding }))))

/** The keys of a config that the catalog calls secret, whether or not the config matches a card. */
export function catalogSecretKeys(config: Config): string[] {
  return Object.keys(config).filter((key) => ASKED_FOR.has(key) || UNTYPED.test(key))
}
