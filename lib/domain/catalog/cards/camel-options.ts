import type { Binding, FixedRule, Rule } from '@/lib/domain/catalog/card'

/** Keys that a Kamelet's binding needs beside the Kamelet's own properties. */

export const withRules = (binding: Binding, ...rules: Rule[]): Binding => ({
  ...binding,
  rules: [...binding.rules, ...rules],
})

export const KEY_HEADER = 'camel.source.camelMessageHeaderKey'

/** Camel's sources repeat items, and a key lets a reader tell a repeat from a new item. */
export const keyFromHeader = (header: string): FixedRule => ({ key: KEY_HEADER, value: header })
