import { valueAt, type Config } from '@/lib/domain/connector/config'
import { diffConfigs, type Change } from '@/lib/domain/connector/diff'
import { isAddress } from '@/lib/domain/secrets/kept-secrets'
import { keyWords } from '@/lib/domain/secrets/secrets'
import type { RuleViolation, PolicyInput } from './rule'
import { CAMEL_TUNING, isCamel, isSafeguard } from './rules/camel'
import { TUNING } from './rules/clients'
import { isTopicKey } from './topic-keys'

const PACE = /(^|\.)(ms|seconds|size|bytes|records|rows|period|delay|interval|timeout|retries|count|partitions|factor)$/
const SHAPING = /^(transforms|predicates|(key|value|header)\.converter)(\.|$)/

/** A change of speed points the connector at nothing new, and topics have rules of their own. */
function isOrdinary({ key, after }: Change): boolean {
  if (/^(name$|tasks\.max$|errors\.|topics\.exclude$|topic\.creation\.)/.test(key) || isTopicKey(key)) return true
  if (CAMEL_TUNING.test(key) || isSafeguard(key, after)) return true
  if (/(^|\.)(producer|consumer|admin)\./.test(key) && TUNING.test(key)) return true
  return PACE.test(keyWords(key)) && /^(-?\d+)?$/.test(after?.trim() ?? '')
}

function repurposes(granted: RuleViolation, change: Change, { className }: PolicyInput): boolean {
  const { key, before, after } = change
  const plugin = /^((transforms|predicates)\.[^.]+|(key|value|header)\.converter)\./.exec(granted.key)?.[0]
  if (key === 'connector.class' || (plugin && key.startsWith(plugin))) return true
  if (isOrdinary(change)) return false
  // A record's headers can redirect a Camel sink.
  const headers = /^camel\.(map|remove)\./.test(key) ? after !== 'false' : (after?.includes('CamelHeader.') ?? false)
  if (headers || isAddress(key, before ?? '') || isAddress(key, after ?? '')) return true
  if (granted.grants !== 'worker' || /(^|\.)(password|secret|token)$/.test(keyWords(key))) return false
  return !SHAPING.test(key) || (isCamel(className) && key.startsWith('transforms'))
}

/**
 * An admin allows a privileged key for the config that it stands in, so an engineer may not point it at something else.
 * If the key grants credentials, a change of address violates its rule again. If it grants access to the worker, so does
 * every change but those of speed and topics. `kept` are the violations that the allowed config already had.
 */
export function repurposingViolations(
  input: PolicyInput,
  allowed: Config,
  kept: RuleViolation[],
  exempt: (key: string) => boolean,
): RuleViolation[] {
  const active = kept.filter(({ grants }) => grants)
  if (active.length === 0) return []
  return diffConfigs(allowed, input.config).flatMap((change) => {
    if (exempt(change.key)) return []
    const was = valueAt(allowed, change.key) === null ? 'Leave this out' : 'Leave this as it was'
    const byRule = new Map(active.filter((each) => repurposes(each, change, input)).map((each) => [each.rule, each]))
    return [...byRule.values()].map(({ key, rule }) => ({
      key: change.key,
      rule,
      message: `This would put ${key}, which only an admin may set, to another use. ${was}, or ask an admin.`,
    }))
  })
}
