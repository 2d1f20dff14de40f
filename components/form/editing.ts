import { fieldsOf, holds, type BoundCard, type CardField, type Values } from '@/lib/catalog/card'
import { draftConfig, openDraft, type Draft, type Row } from '@/lib/catalog/draft'
import { initialValues, toConfig } from '@/lib/catalog/mapping'
import type { Config } from '@/lib/connector/config'
import type { Connector } from '@/lib/connector/view'

export interface FormOptions {
  teams: { name: string; topicPrefixes: string[] }[]
  admin: boolean
  kafkaClusters: { alias: string; brokers: string[] }[]
}

export type Stored = Pick<Connector, 'name' | 'config' | 'team' | 'revision'>

/** What a form was opened with. */
export interface Editing {
  /** Absent for a new connector. */
  stored?: Stored
  /** Absent for a config that matches no card. */
  bound?: BoundCard
  fields: CardField[]
  base: Config
  opened: Draft
}

/** Arrays, because react-hook-form reads the dots in a key as a path. `fields` is in the order of `Editing.fields`. */
export interface FormValues {
  name: string
  team: string
  fields: string[]
  rows: Row[]
}

export function editNew(bound: BoundCard): Editing {
  const values = initialValues(bound)
  return { bound, fields: fieldsOf(bound), base: toConfig(bound, values), opened: { values, rows: [] } }
}

/** `base` differs from the stored config when it already holds edits. */
export function editStored(stored: Stored, bound: BoundCard | undefined, base = stored.config): Editing {
  return { stored, bound, fields: bound ? fieldsOf(bound) : [], base, opened: openDraft(bound, base) }
}

export const valuesOf = ({ fields }: Editing, texts: string[]): Values =>
  Object.fromEntries(fields.map(({ id }, index) => [id, texts[index] ?? '']))

export const draftOf = (editing: Editing, { fields, rows }: Pick<FormValues, 'fields' | 'rows'>): Draft => ({
  values: valuesOf(editing, fields),
  rows,
})

export const formValuesOf = ({ fields }: Editing, { values, rows }: Draft): Pick<FormValues, 'fields' | 'rows'> => ({
  fields: fields.map(({ id }) => values[id] ?? ''),
  rows,
})

export const configOf = (editing: Editing, form: Pick<FormValues, 'fields' | 'rows'>): Config =>
  draftConfig(editing.bound, editing.base, draftOf(editing, form))

/** Others see an admin's field only when it holds something, and nobody is shown a choice of one. */
export function isShown({ id, when, adminOnly, choices }: CardField, values: Values, admin: boolean): boolean {
  const settled = choices?.every((choice) =>
    choice.value === values[id] ? !choice.adminOnly : choice.adminOnly && !admin,
  )
  return holds(when, values) && !settled && (admin || !adminOnly || Boolean(values[id]))
}
