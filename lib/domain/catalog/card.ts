import { HIDDEN } from '@/lib/domain/secrets/secrets'

/** Cards and bindings are plain data: they cross from server to browser, and can be generated or read from a file. */

export type Direction = 'source' | 'sink'

/** A form's values, by field id. Empty means "not set". */
export type Values = Record<string, string>

/**
 * Holds if each named field has one of the listed values, or for `set` any value, or for `unset` none, or a value that
 * starts as given. A hidden value may start with anything.
 */
export type When = Record<string, string[] | 'set' | 'unset' | { startsWith: string }>

export interface Choice {
  value: string
  label: string
  help?: string
  adminOnly?: boolean
}

export interface CardField {
  id: string
  label: string
  kind: 'text' | 'multiline' | 'number' | 'switch' | 'choice' | 'secret' | 'key-file' | 'topics' | 'kafka-cluster'
  /** Fields with the same section stand together. Those without one are folded away. */
  section?: string
  /** The fold that a field without a section stands in. */
  group?: string
  help?: string
  placeholder?: string
  /** What a new connector starts with. */
  initial?: string
  /** `always`: no config works without it, so the server refuses one. `form`: only the form insists. */
  required?: 'always' | 'form'
  choices?: Choice[]
  /** Values that a text field offers, though it takes any other too. */
  suggestions?: string[]
  min?: number
  /** A `declared` one comes from the settings: it is in policy's syntax, and the whole value must match it. */
  pattern?: { regex: string; message: string; declared?: true }
  /** Why a reference cannot stand for the whole value, if it cannot. */
  noReference?: string
  /** For a URL, the field to which the form offers to move its query string. */
  queryField?: string
  /** A pattern for the other keys that go when this field changes, since they would override the new choice. */
  resets?: string
  when?: When
  adminOnly?: boolean
}

/** A key that holds a field's value. */
export interface FieldRule {
  key: string
  field: string
  when?: When
  prefix?: string
  encoding?: 'base64' | 'url-scheme' | 'url-rest'
  /** Written with the field, but never read into it. */
  copy?: boolean
  /** Keys that make this one unnecessary. */
  orKeys?: string[]
  /** A pattern for the keys that belong to this one's value, and go when it changes. */
  resets?: string
}

/** A key with a fixed value. A config may lack it, or hold another. */
export interface FixedRule {
  key: string
  value: string
  when?: When
}

/** Items in a list, such as `transforms`, that the binding shares with the user. */
export interface ListRule {
  key: string
  items: string[]
  when?: When
}

export type Rule = FieldRule | FixedRule | ListRule

/** Recognises in a config a choice that has no key of its own. The first match wins, and a bare value always matches. */
export interface ChoiceMatcher {
  value: string
  key?: string
  pattern?: string
  /** Keys that the config must also have, with exactly these values. */
  config?: Record<string, string>
}

export interface Binding {
  id: string
  /** What the form calls it where a cluster has several. Without one, its class stands in. */
  label?: string
  /** What speaks for or against choosing it. */
  help?: string
  class: string
  /** What to install, as Maven coordinates. */
  artifact: string
  /** The plugin's major versions that it fits. */
  major?: { from?: number; below?: number }
  /** A key that the plugin's definition must list, where only some of its releases read it. */
  needsKey?: string
  /** Classes that the plugin's folder must also hold, where its own class does not prove that. */
  needsClasses?: string[]
  /** Why it is offered for no new connector, and what to use. A stored one still opens in its form. */
  withheld?: string
  /** What tells it from others of its class: each key has one of these values or, for null, is absent. */
  identity?: Record<string, string[] | null>
  rules: Rule[]
  clues?: Record<string, ChoiceMatcher[]>
  /** Where its fields differ from the card's. */
  overrides?: Record<string, Partial<CardField>>
  /** Why the tests cannot run it, if they cannot. Its card then says "Not tested", with this reason. */
  untested?: string
  /** Notes on behaviour that users do not expect. */
  notes?: string[]
}

export interface Card {
  id: string
  title: string
  summary: string
  family: string
  direction: Direction
  keywords?: string[]
  /** Absent for a curated card. */
  origin?: 'settings' | 'generated'
  /** Offered only to admins, since the plugin reaches into the worker itself. */
  adminOnly?: boolean
  fields: CardField[]
  /** In order of preference. */
  bindings: Binding[]
}

export interface BoundCard {
  card: Card
  binding: Binding
}

/** A card as one cluster has it. */
export interface Offer {
  card: Card
  /** Absent unless the card can be used. */
  binding?: Binding
  /** For a curated card, the ids of all the bindings that the cluster can run, the default first. */
  usable?: string[]
  /** What to install, if the plugin is known to be missing. */
  missing?: string
  /** Why a card of the settings is withheld. */
  fault?: string
}

export const isFieldRule = (rule: Rule): rule is FieldRule => 'field' in rule
export const isListRule = (rule: Rule): rule is ListRule => 'items' in rule

export function holds(when: When | undefined, values: Values): boolean {
  return Object.entries(when ?? {}).every(([id, wanted]) => {
    const value = values[id]?.trim() ?? ''
    if (typeof wanted === 'string') return (wanted === 'set') === (value !== '')
    return Array.isArray(wanted) ? wanted.includes(value) : value === HIDDEN || value.startsWith(wanted.startsWith)
  })
}

/** The card's fields that this binding has a use for. */
export function fieldsOf({ card, binding }: BoundCard): CardField[] {
  const used = new Set([
    ...binding.rules.filter(isFieldRule).map((rule) => rule.field),
    ...Object.keys(binding.clues ?? {}),
  ])
  return card.fields.filter(({ id }) => used.has(id)).map((field) => ({ ...field, ...binding.overrides?.[field.id] }))
}
