import { decodeConfig } from '@/lib/domain/catalog/camel-values/encoding'
import type { DeclaredCard } from '@/lib/domain/catalog/generated/settings-card'
import { valueAt } from '@/lib/domain/connector/config'
import { readRegex } from '@/lib/domain/patterns/java-regex'
import { hasReference } from '@/lib/domain/secrets/references'
import { repurposingViolations } from './repurposing'
import type { RuleViolation, PolicyInput } from './rule'

/** The rules that asking for a key in a card lifts from that key. */
const ASKED: readonly string[] = ['camel-keys', 'client-overrides', 'worker-files', 'worker-identity']

function cardOf({ config, className, policy }: PolicyInput): DeclaredCard | undefined {
  const size = ({ fixed }: DeclaredCard): number => Object.keys(fixed).length
  return policy.cards
    .filter((card) => card.class === className)
    .filter(({ fixed }) =>
      Object.entries(decodeConfig(fixed)).every(([key, value]) => (config[key] ?? '').trim() === value.trim()),
    )
    .sort((a, b) => size(b) - size(a))[0]
}

/** Lets through what the platform team wrote into one of its own cards, as long as it is used as that card has it. */
export function excuseByCard(input: PolicyInput, violations: RuleViolation[]): RuleViolation[] {
  const card = violations.length > 0 && cardOf(input)
  if (!card) return violations
  const given = (key: string): string => valueAt(input.config, key)?.trim() ?? ''
  // That a reference fits a pattern says nothing of what it stands for, unless the card itself offers it.
  const fits = (value: string, pattern: string, initial?: string): boolean =>
    (value === initial || !hasReference(value)) && Boolean(readRegex(pattern)?.matches(value))
  const asked = card.fields.filter(
    ({ key, choices, pattern, initial }) =>
      (choices?.includes(given(key)) ?? true) && (!pattern || fits(given(key), pattern, initial)),
  )
  const offered = asked.filter(({ key, initial, choices }) => choices || initial === given(key))
  const written = new Set(['connector.class', ...Object.keys(card.fixed), ...offered.map(({ key }) => key)])
  const isAsked = (key: string): boolean => asked.some((field) => field.key === key)
  const excused = ({ key, rule }: RuleViolation): boolean =>
    rule !== 'literal-secrets' && (written.has(key) || (isAsked(key) && ASKED.includes(rule)))

  const declared = { ...decodeConfig(card.fixed), 'connector.class': card.class }
  const turned = repurposingViolations(
    input,
    declared,
    violations.filter(excused),
    (key) => written.has(key) || isAsked(key),
  )
  return [...violations.filter((violation) => !excused(violation)), ...turned]
}
