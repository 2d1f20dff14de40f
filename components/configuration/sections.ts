import { fieldsOf, holds, type BoundCard, type CardField } from '@/lib/domain/catalog/card'
import { CHAINS, stepKeys, stepTitle, type Chain } from '@/lib/domain/catalog/chain'
import { inWords } from '@/lib/domain/catalog/converters/contents'
import { readerOf } from '@/lib/domain/catalog/converters/readers'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { fieldKeys, toFormState } from '@/lib/domain/catalog/editing/form-state'
import { DEAD_LETTER_FIELDS, ERROR_FIELDS } from '@/lib/domain/catalog/error-handling'
import { wordsOf } from '@/lib/domain/catalog/generated/fields'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { RECORD_PARTS } from '@/lib/domain/payloads/payload'

export interface ConfigEntry {
  /** Absent for a key that the card has no word for. */
  label?: string
  /** Absent for a choice that has no key of its own. */
  key?: string
  value: string
  /** Whether the value is the form's wording, and not the config's text. */
  worded?: boolean
  /** The settings of a transform or predicate. */
  entries?: ConfigEntry[]
}

export interface ConfigSection {
  title: string
  entries: ConfigEntry[]
}

const SWITCH = new Map([
  ['true', 'On'],
  ['false', 'Off'],
])
const CHAIN_TITLES = { transforms: 'Transforms', predicates: 'Predicates' }
const CONDITION_LABELS = new Map([
  ['predicate', 'Apply to records that match'],
  ['negate', 'Apply to the other records instead'],
])

function fieldEntry({ label, kind, choices }: CardField, value: string, key: string | undefined): ConfigEntry {
  const words = kind === 'switch' ? SWITCH.get(value) : choices?.find((choice) => choice.value === value)?.label
  return { label, key, value: words ?? value, worded: words !== undefined }
}

/** The fields that are set, in the form's order: its sections, and then its folds. */
function cardSections(bound: BoundCard, config: Config): ConfigSection[] {
  const { values } = toFormState(bound, config)
  const keys = [...fieldKeys(bound, values)].filter(([key]) => Object.hasOwn(config, key))
  const keyOf = ({ id }: CardField): string | undefined => keys.findLast(([, field]) => field === id)?.[0]
  const set = fieldsOf(bound).filter((field) => holds(field.when, values) && (values[field.id] || keyOf(field)))
  const ordered = [...set.filter(({ section }) => section), ...set.filter(({ section }) => !section)]
  const titleOf = ({ section, group }: CardField): string => section ?? group ?? 'More options'
  return [...new Set(ordered.map(titleOf))].map((title) => ({
    title,
    entries: ordered
      .filter((field) => titleOf(field) === title)
      .map((field) => fieldEntry(field, values[field.id] ?? '', keyOf(field))),
  }))
}

function stepEntry(config: Config, own: Config, chain: Chain, alias: string): ConfigEntry {
  const prefix = `${chain}.${alias}.`
  const entries = stepKeys(own, chain, alias)
    .filter((key) => key !== `${prefix}type`)
    .map((key) => {
      const name = key.slice(prefix.length)
      return { label: CONDITION_LABELS.get(name) ?? wordsOf(name), key, value: own[key]! }
    })
  return { label: stepTitle(config[`${prefix}type`] ?? '') || 'No class', value: alias, entries }
}

/** What the converters take keys and values to be. One that has no words stays among the other keys. */
function converterEntries(config: Config, sink: boolean): ConfigEntry[] {
  return RECORD_PARTS.flatMap((part) => {
    const reader = readerOf(config, part)
    if (reader === 'unset' || reader === 'other' || reader === 'other-binary') return []
    const label = `${sink ? 'Reads' : 'Writes'} ${part}s as`
    return { label, key: `${part}.converter`, value: reader === 'bytes' ? 'bytes' : inWords([reader]), worded: true }
  })
}

/** A config in the words of its form. Left out are only its name and the fixed values that its card always writes. */
export function sectionsOf(config: Config, bound: BoundCard | undefined): ConfigSection[] {
  const own = Object.fromEntries(toFormState(bound, config).rows.map(({ key, value }) => [key, value]))
  const chains = CHAINS.map((chain) => ({
    title: CHAIN_TITLES[chain],
    entries: [...new Set(splitList(own[chain]))].map((alias) => stepEntry(config, own, chain, alias)),
  }))
  const stepped = CHAINS.flatMap((chain) => [
    chain,
    ...splitList(own[chain]).flatMap((alias) => stepKeys(own, chain, alias)),
  ])
  const sink = (bound?.card ?? describeConfig(config)).direction === 'sink'
  const errors = [...ERROR_FIELDS, ...(sink ? DEAD_LETTER_FIELDS : [])]
    .filter(({ id }) => Object.hasOwn(own, id))
    .map((field) => fieldEntry(field, own[field.id]!, field.id))
  const converters = converterEntries(config, sink)
  const worded = [...errors, ...converters].map(({ key }) => key)
  const placed = new Set([...stepped, ...worded, ...converters.map(({ key }) => `${key}.schemas.enable`)])
  const others = Object.keys(own)
    .filter((key) => !placed.has(key))
    .sort()
    .map((key) => ({ key, value: own[key]! }))

  return [
    ...(bound ? cardSections(bound, config) : []),
    { title: 'Converters', entries: converters },
    ...chains,
    { title: 'Error handling', entries: errors },
    { title: bound ? 'Other keys' : 'Keys', entries: others },
  ].filter(({ entries }) => entries.length > 0)
}
