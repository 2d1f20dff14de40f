import { fieldsOf, holds, isFieldRule, type BoundCard, type CardField, type Values } from '@/lib/domain/catalog/card'
import { recognise } from '@/lib/domain/catalog/catalog'
import { formConfig, toFormState, type FormState, type KeyValue } from '@/lib/domain/catalog/editing/form-state'
import type { Rebased } from '@/lib/domain/catalog/editing/rebase'
import { hasSecretName } from '@/lib/domain/catalog/generated/generate-card'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import type { Preset } from '@/lib/domain/catalog/preset'
import { connectorClass, type Config, type RunState } from '@/lib/domain/connector/config'
import type { Connector } from '@/lib/domain/connector/view'
import { fromRows, isGuided } from './guided-keys'

export interface FormOptions {
  teams: { name: string; topicPrefixes: string[] }[]
  admin: boolean
  kafkaClusters: { alias: string; brokers: string[] }[]
  /** Offered for a new connector. */
  presets?: Preset[]
  /** The `topics.regex` of the sinks that exist, which a new dead-letter topic should not match. */
  sinkPatterns?: string[]
}

/** Someone else's save, which the form's config has been merged with. */
export type Stale = Rebased & { by: string | null }

export type Stored = Pick<Connector, 'name' | 'config' | 'markedSecret' | 'team' | 'revision'> & {
  /** The request that the form amends, and the config and marks to start from. */
  request?: { id: string; comment: string | null; edits: Config; editedMarks: string[]; stale?: Stale }
}

/** A new connector that starts from a config. */
export interface Prefilled {
  name?: string
  team?: string | null
  state?: RunState
  config: Config
  markedSecret?: string[]
  /** Its dead-letter topic is named after it, and follows a change of name or team. */
  namesDeadLetterTopic?: boolean
}

/** What a form was opened with. */
export interface Editing {
  /** Absent for a new connector. */
  stored?: Stored
  /** What a new connector starts as. */
  state?: RunState
  /** Absent for a config that matches no card. */
  bound?: BoundCard
  fields: CardField[]
  base: Config
  opened: FormState
}

/** Arrays, because react-hook-form reads the dots in a key as a path. `fields` is in the order of `Editing.fields`. */
export interface FormValues {
  name: string
  team: string
  fields: string[]
  /** The keys of transforms, predicates and error handling. */
  guided: KeyValue[]
  rows: KeyValue[]
  /** The keys that the user calls secret. */
  markedSecret: string[]
}

type ConfigValues = Pick<FormValues, 'fields' | 'guided' | 'rows'>

export function editNew(bound: BoundCard): Editing {
  const values = initialValues(bound)
  return { bound, fields: fieldsOf(bound), base: toConfig(bound, values), opened: { values, rows: [] } }
}

/** `base` differs from the stored config when it already holds edits. */
export function editStored(
  stored: Stored,
  bound: BoundCard | undefined,
  base = stored.request?.edits ?? stored.config,
): Editing {
  return { stored, bound, fields: bound ? fieldsOf(bound) : [], base, opened: toFormState(bound, base) }
}

export const valuesOf = ({ fields }: Editing, texts: string[]): Values =>
  Object.fromEntries(fields.map(({ id }, index) => [id, texts[index] ?? '']))

export function editPrefilled(
  { state, config: { name: _name, ...config } }: Prefilled,
  bound: BoundCard | undefined,
): Editing {
  return { state, bound, fields: bound ? fieldsOf(bound) : [], base: config, opened: toFormState(bound, config) }
}

/** The same connector with a whole other config. It has the card that the form `first` had, for as long as that fits. */
export function editInstead({ stored, state }: Editing, first: Editing, config: Config): Editing {
  const own = first.bound && { ...first.bound.card, bindings: [first.bound.binding] }
  const bound = (own && recognise(config, [own]) && first.bound) || recognise(config)
  return stored ? editStored(stored, bound, config) : editPrefilled({ config, state }, bound)
}

export const isSink = ({ bound, base }: Editing): boolean =>
  bound ? bound.card.direction === 'sink' : /sink/i.test(connectorClass(base))

/** The keys that the card's fields may set. */
export const cardKeys = ({ bound }: Editing): Set<string> =>
  new Set(bound?.binding.rules.filter(isFieldRule).map(({ key }) => key))

export function secretFieldKeys({ bound, fields }: Editing): Set<string> {
  const ids = fields.filter(({ kind }) => kind === 'secret' || kind === 'key-file').map(({ id }) => id)
  return new Set(
    bound?.binding.rules.filter((rule) => isFieldRule(rule) && ids.includes(rule.field)).map(({ key }) => key),
  )
}

export const draftOf = (editing: Editing, { fields, guided, rows }: ConfigValues): FormState => ({
  values: valuesOf(editing, fields),
  rows: [...guided, ...rows],
})

export function formValuesOf(editing: Editing, { values, rows }: FormState): ConfigValues {
  const [config, taken, sink] = [fromRows(rows), cardKeys(editing), isSink(editing)]
  const guided = ({ key }: KeyValue): boolean => !taken.has(key) && isGuided(config, key, sink)
  return {
    fields: editing.fields.map(({ id }) => values[id] ?? ''),
    guided: rows.filter(guided),
    rows: rows.filter((row) => !guided(row)),
  }
}

export const configOf = (editing: Editing, form: ConfigValues): Config =>
  formConfig(editing.bound, editing.base, draftOf(editing, form))

/** The marks to send with a config. The server takes a new one only for a key that is there. */
export function marksFor({ stored }: Editing, config: Config, marks: string[]): string[] {
  return marks.filter((key) => Object.hasOwn(config, key) || (stored?.revision && stored.markedSecret.includes(key)))
}

/** What a validation, a trial and a save all send. */
export function draftBodyOf(
  editing: Editing,
  values: FormValues,
): { config: Config; markedSecret: string[]; team?: string | null; amends?: string } {
  const { stored } = editing
  const config = configOf(editing, values)
  const keepsTeam = stored?.revision && values.team === (stored.team ?? '')
  const team = keepsTeam ? undefined : values.team || null
  return { config, markedSecret: marksFor(editing, config, values.markedSecret), team, amends: stored?.request?.id }
}

/** Whether a value is kept out of sight where no password field holds it. It goes by the key, so typing changes nothing. */
export const isSecretKey = (editing: Editing, marks: string[], key: string): boolean =>
  marks.includes(key) || secretFieldKeys(editing).has(key) || hasSecretName(key)

/** Others see an admin's field only when it holds something, and nobody is shown a choice of one. */
export function isShown({ id, when, adminOnly, choices }: CardField, values: Values, admin: boolean): boolean {
  const settled = choices?.every((choice) =>
    choice.value === values[id] ? !choice.adminOnly : choice.adminOnly && !admin,
  )
  return holds(when, values) && !settled && (admin || !adminOnly || Boolean(values[id]))
}
