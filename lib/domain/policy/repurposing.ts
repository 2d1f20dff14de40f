import { valueAt, type Config } from '@/lib/domain/connector/config'
import { diffConfigs, type Change } from '@/lib/domain/connector/diff'
import { isAddress } from '@/lib/domain/secrets/kept-secrets'
import { keyWords } from '@/lib/domain/secrets/secrets'
import type { Finding, Subject } from './rule'
import { CAMEL_TUNING, isCamel, isSafeguard } from './rules/camel'
import { TUNING } from './rules/clients'
import { isTopicKey } from './topic-keys'

const PACE = /(^|\.)(ms|seconds|size|bytes|records|rows|period|delay|interval|timeout|retries|count|partitions|factor)$/
const SHAPING = /^(transforms|predicates|(key|value|header)\.converter)(\.|$)/

/** A change of how fast, or of topics, which have their own rules. It aims the connector at nothing new. */
function isOrdinary({ key, after }: Change): boolean {
  if (/^(name$|tasks\.max$|errors\.|topics\.exclude$|topic\.creation\.)/.test(key) || isTopicKey(key)) return true
  if (CAMEL_TUNING.test(key) || isSafeguard(key, after)) return true
  if (/(^|\.)(producer|consumer|admin)\./.test(key) && TUNING.test(key)) return true
  return PACE.test(keyWords(key)) && /^(-?\d+)?$/.test(after?.trim() ?? '')
}

function aims(lender: Finding, change: Change, { className }: Subject): boolean {
  const { key, before, after } = change
  const plugin = /^((transforms|predicates)\.[^.]+|(key|value|header)\.converter)\./.exec(lender.key)?.[0]
  if (key === 'connector.class' || (plugin && key.startsWith(plugin))) return true
  if (isOrdinary(change)) return false
  // A record's headers can redirect a Camel sink.
  const headers = /^camel\.(map|remove)\./.test(key) ? after !== 'false' : (after?.includes('CamelHeader.') ?? false)
  if (headers || isAddress(key, before ?? '') || isAddress(key, after ?? '')) return true
  if (lender.lends !== 'worker' || /(^|\.)(password|secret|token)$/.test(keyWords(key))) return false
  return !SHAPING.test(key) || (isCamel(className) && key.startsWith('transforms'))
}

/**
 * What an admin allowed was allowed for the config around it. While a lender stays, a change that turns it to another
 * use breaks its rule afresh: beside credentials, a change of address; beside a hold on the worker, all but ordinary ones.
 */
export function reaimed(
  subject: Subject,
  allowed: Config,
  lenders: Finding[],
  exempt: (key: string) => boolean,
): Finding[] {
  const active = lenders.filter(({ lends }) => lends)
  if (active.length === 0) return []
  return diffConfigs(allowed, subject.config).flatMap((change) => {
    if (exempt(change.key)) return []
    const was = valueAt(allowed, change.key) === null ? 'Leave this out' : 'Leave this as it was'
    const byRule = new Map(active.filter((each) => aims(each, change, subject)).map((each) => [each.rule, each]))
    return [...byRule.values()].map(({ key, rule }) => ({
      key: change.key,
      rule,
      message: `This would put ${key}, which only an admin may set, to another use. ${was}, or ask an admin.`,
    }))
  })
}
