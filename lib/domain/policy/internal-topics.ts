import { matchesGlob } from '@/lib/domain/patterns/glob'
import { readRegex, type Start } from '@/lib/domain/patterns/java-regex'
import type { PolicyInput } from './rule'

/** Connect does not tell the names of its own topics, so policy assumes the usual names. */
const USUAL = [
  ...['connect', 'connect-cluster', 'docker-connect'].flatMap((start) =>
    ['configs', 'offsets', 'status'].map((end) => `${start}-${end}`),
  ),
  '__amazon_msk_connect_*',
  '__consumer_offsets',
  '__transaction_state',
  '_schemas',
]
/** The word "connect", and not "connection" or "disconnect", anywhere before one of the usual endings. */
const LIKELY = /^[\w-]{0,60}(?<!dis|re|inter)connect(?!ion|or|ed|ing|iv)[\w.-]{0,60}(configs?|offsets?|status(es)?)$/
/** Under a team's own prefix, a topic counts as internal only if it ends exactly as Connect's do. */
const EXACT = /connect([._-](cluster|storage))?[._-]?(configs?|offsets?|status(es)?)$/

/** A name may end in `*`. */
export const internalNames = ({ policy }: PolicyInput): string[] => [...policy.internalTopics, ...USUAL]

function mayMatch(pattern: string, names: string[]): boolean {
  const regex = readRegex(pattern)
  return !regex || names.some((name) => name.endsWith('*') || regex.matches(name))
}

/** Whether a name, or one that starts so and matches `pattern`, is Patchbay's, Connect's or Kafka's own. */
export function isInternal({ text, open, pattern }: Start & { pattern?: string }, input: PolicyInput): boolean {
  const own = input.rights?.topicPrefixes.some((prefix) => text.startsWith(prefix))
  if (LIKELY.test(text) && (!own || EXACT.test(text))) return true
  const names = internalNames(input)
  if (names.some((name) => (!open || name.endsWith('*')) && matchesGlob(text, name))) return true
  const within = open ? names.filter((name) => name.startsWith(text)) : []
  if (within.length === 0) return false
  return pattern === undefined ? text !== '' : mayMatch(pattern, within)
}
