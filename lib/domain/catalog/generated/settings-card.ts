import type { Binding, BoundCard, CardField } from '@/lib/domain/catalog/card'
import { fixed } from '@/lib/domain/catalog/cards/common'
import type { Config } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'
import { ruleFor, wordsOf } from './fields'
import { hasSecretName } from './generate-card'

/** A card as the settings declare it. */
export interface DeclaredCard {
  title: string
  summary?: string
  class: string
  fixed: Config
  fields: DeclaredField[]
}

interface DeclaredField {
  key: string
  label?: string
  help?: string
  required: boolean
  initial?: string
  choices?: string[]
  pattern?: string
}

interface DeclaredValue {
  key: string
  /** Where it stands in the declaration. */
  path: (string | number)[]
  /** The card's config with this value in it. */
  config: Config
}

export const USE_A_REFERENCE =
  'holds a secret, which every browser would get: use a reference such as ${file:/path:key} for the whole value'

/** Every value that the card sends to a browser. */
export function valuesIn(declared: DeclaredCard): DeclaredValue[] {
  const config = { ...declared.fixed, 'connector.class': declared.class }
  const offered = declared.fields.flatMap(({ key, initial, choices = [] }, index) =>
    [initial, ...choices].flatMap((value, at) => {
      const path = ['fields', index, ...(at === 0 ? ['initial'] : ['choices', at - 1])]
      return value === undefined ? [] : [{ key, path, config: { ...config, [key]: value } }]
    }),
  )
  return [...Object.keys(declared.fixed).map((key) => ({ key, path: ['fixed', key], config })), ...offered]
}

function fieldOf(declared: DeclaredField, known: CardField | undefined): CardField {
  const { key, label, help, required, initial, choices, pattern } = declared
  const kind = known?.kind ?? (hasSecretName(key) ? 'secret' : 'text')
  return {
    ...known,
    id: key,
    kind,
    label: label ?? known?.label ?? wordsOf(key),
    help: help ?? known?.help,
    section: 'Settings',
    group: undefined,
    when: undefined,
    required: required && kind !== 'switch' ? 'form' : undefined,
    initial,
    ...(choices && { kind: 'choice', choices: choices.map((value) => ({ value, label: value })) }),
    ...(pattern && { pattern: { regex: pattern, message: `This must match ${pattern}`, declared: true } }),
  }
}

/** `generated` is the class's generated card, which knows its keys' types and help. */
export function settingsCard(id: string, declared: DeclaredCard, generated: BoundCard): BoundCard {
  const known = new Map(generated.card.fields.map((field) => [field.id, field]))
  const fields = declared.fields.map((field) => fieldOf(field, known.get(field.key)))
  const identity = Object.entries(declared.fixed).map(([key, value]) => [key, value.trim() ? [value.trim()] : null])
  const binding: Binding = {
    id: 'settings',
    class: declared.class,
    artifact: generated.binding.artifact,
    identity: Object.fromEntries(identity),
    rules: [...fields.map(ruleFor), ...fixed(declared.fixed)],
  }
  const card = {
    id,
    title: declared.title,
    summary: declared.summary ?? `${simpleName(declared.class)}, as your platform team has set it up.`,
    family: 'Platform team',
    direction: generated.card.direction,
    origin: 'settings' as const,
    fields,
    bindings: [binding],
  }
  return { card, binding }
}
