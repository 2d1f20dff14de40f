import { valueAt } from '@/lib/domain/connector/config'
import { readRegex } from '@/lib/domain/patterns/java-regex'
import { anyOf, type Check, type PolicyInput, type RuleViolation, type Scope } from '@/lib/domain/policy/rule'
import { HIDDEN } from '@/lib/domain/secrets/secrets'

/** The rules that the settings add. Those of every entry that applies must hold. */

function* broken({ name, config }: PolicyInput, scope: Scope): Generator<RuleViolation> {
  const given = (key: string): string => valueAt(config, key)?.trim() ?? ''
  const isVisible = (key: string): boolean => given(key) !== '' && given(key) !== HIDDEN
  for (const key of scope.requiredKeys ?? []) {
    if (!given(key)) yield { key, rule: 'required-keys', message: 'This is required here.' }
  }
  for (const [key, values] of Object.entries(scope.allowedValues ?? {})) {
    if (isVisible(key) && !values.includes(given(key)))
      yield { key, rule: 'allowed-values', message: `Use ${anyOf(values)}.` }
  }
  for (const [key, pattern] of Object.entries(scope.patterns ?? {})) {
    if (isVisible(key) && !readRegex(pattern)?.matches(given(key)))
      yield { key, rule: 'patterns', message: `This must match ${pattern}` }
  }
  if (scope.namePrefixes && !scope.namePrefixes.some((prefix) => name.startsWith(prefix))) {
    yield {
      key: 'name',
      rule: 'name-prefixes',
      message: `Start the name with ${anyOf(scope.namePrefixes)}.`,
      about: name,
    }
  }
}

export const ADDED_CHECKS: Check[] = [(input) => input.effective.scopes.flatMap((scope) => [...broken(input, scope)])]
