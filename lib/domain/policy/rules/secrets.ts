import { anyOf, eachKey, type Check, type RuleViolation } from '@/lib/domain/policy/rule'
import { isTopicKey } from '@/lib/domain/policy/topic-keys'
import { hasReference, isReference, referencesIn } from '@/lib/domain/secrets/references'

/** Policy cannot see what a reference stands for, so none may stand in a key that it checks. */
const CHECKED_KEYS =
  /^(connector\.class|tasks\.max(\.enforce)?|errors\.log\.include\.messages|transforms|predicates|(key|value|header)\.converter|(source|target)\.cluster\.alias|groups|topic\.(delimiter|separator)|consumer\.override\.group\.id)$|^(transforms|predicates)\..*\.(type|regex|replacement|topic\.format|language)$/
const LEAVES_ITS_PATH = /\.\.|%2e|\\|\$\{/i

const references = eachKey((key, value, { rights, direction }) => {
  const found = referencesIn(value)
  if (found.length === 0) return undefined
  const refusal = (message: string): Omit<RuleViolation, 'key'> => ({
    rule: 'references',
    message,
    grants: 'credentials',
  })
  if (CHECKED_KEYS.test(key) || isTopicKey(key) || (direction === 'source' && key.endsWith('.kcql')))
    return refusal('Policy has to read this value. Write it out, with no reference.')
  if (!rights) return undefined
  const { secretPrefixes } = rights
  const own = (each: string): boolean =>
    !LEAVES_ITS_PATH.test(each) && secretPrefixes.some((prefix) => each.startsWith(prefix))
  if (found.every(own)) return undefined
  return refusal(
    secretPrefixes.length > 0
      ? `Your team's references start with ${anyOf(secretPrefixes)}, and hold no "..".`
      : 'Your team has no secret references on this cluster. Ask an admin for a path.',
  )
})

/** A pattern that spells out a dollar sign is about the reference itself. Any other is about what that stands for. */
const patterned = eachKey((key, value, { effective }) => {
  const patterns = effective.scopes.flatMap(({ patterns = {} }) =>
    Object.hasOwn(patterns, key) ? [patterns[key]!] : [],
  )
  const pattern = patterns.find((each) => !/\\\$|\[\$\]/.test(each))
  if (pattern === undefined || !hasReference(value)) return undefined
  return { rule: 'patterns', message: `Write this out, with no reference. It must match ${pattern}` }
})

/** These values are sealed because of their key, but hold no literal secret: a reference or the worker supplies it. */
function holdsNoSecret(key: string, value: string): boolean {
  if (!key.endsWith('sasl.jaas.config')) return isReference(value.replace(/^(Bearer|Basic) /, ''))
  const options = [...value.matchAll(/(\w{1,64})\s{0,8}=\s{0,8}("[^"]*"|'[^']*'|[^\s;]*)/g)]
  return (
    /LoginModule\s/.test(value) &&
    options.every(([, name, text]) => !/password|secret|token|key/i.test(name!) || isReference(text!.slice(1, -1)))
  )
}

const literals = eachKey((key, value, { policy, secretKeys, rights }) => {
  if (!policy.forbidLiteralSecrets || !secretKeys.has(key) || holdsNoSecret(key, value)) return undefined
  const example = `\${${rights?.secretPrefixes[0] ?? 'file:/path/'}…:key}`
  return { rule: 'literal-secrets', message: `${policy.cluster} takes no literal secrets. Use a reference: ${example}` }
})

export const SECRET_CHECKS: Check[] = [references, patterned, literals]
