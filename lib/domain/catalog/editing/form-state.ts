import { isFieldRule, isListRule, type BoundCard, type Values } from '@/lib/domain/catalog/card'
import { activeRules, toConfig, toValues } from '@/lib/domain/catalog/mapping'
import { splitList, valueAt, type Config } from '@/lib/domain/connector/config'
import { diffConfigs } from '@/lib/domain/connector/diff'

export interface KeyValue {
  key: string
  value: string
}

/**
 * A config as a form holds it: the fields, and a row for each key that they do not account for. Any other view of the
 * config stays in step by calling `draftConfig` to read and `openDraft` to write.
 */
export interface FormState {
  values: Values
  rows: KeyValue[]
}

const listKeys = ({ binding }: BoundCard): Set<string> =>
  new Set(binding.rules.filter(isListRule).map(({ key }) => key))

/** The keys that the fields show, each with its field. */
export function fieldKeys(bound: BoundCard, values: Values): Map<string, string> {
  const rules = activeRules(bound, values).filter(isFieldRule)
  return new Map(rules.filter((rule) => !rule.copy).map(({ key, field }) => [key, field]))
}

/** Without a card, every key is a row. */
export function toFormState(bound: BoundCard | undefined, config: Config): FormState {
  const all = Object.entries(config).map(([key, value]) => ({ key, value }))
  const rows = all.filter(({ key }) => key !== 'name')
  if (!bound) return { values: {}, rows }

  const values = toValues(bound, config)
  const [own, shown, lists] = [toConfig(bound, values), fieldKeys(bound, values), listKeys(bound)]
  return {
    values,
    rows: rows.flatMap(({ key, value }) => {
      if (shown.has(key) || own[key] === value) return []
      if (!lists.has(key)) return [{ key, value }]
      const others = splitList(value).filter((item) => !splitList(own[key]).includes(item))
      return others.length > 0 ? [{ key, value: others.join(',') }] : []
    }),
  }
}

const rowsConfig = (rows: KeyValue[]): Config =>
  Object.fromEntries(rows.filter(({ key, value }) => key || value).map(({ key, value }) => [key, value]))

/** `base` with the draft's changes, and no others. A row wins over a fixed value, which returns when the row goes. */
export function formConfig(bound: BoundCard | undefined, base: Config, draft: FormState): Config {
  const opened = toFormState(bound, base)
  const [rowsBefore, rows] = [rowsConfig(opened.rows), rowsConfig(draft.rows)]
  const [ownBefore, own] = bound ? [toConfig(bound, opened.values), toConfig(bound, draft.values)] : [{}, {}]
  const config = new Map(Object.entries(base))
  const put = (key: string, value: string | null | undefined): unknown =>
    value == null ? config.delete(key) : config.set(key, value)

  for (const { key, after } of diffConfigs(rowsBefore, rows)) put(key, after ?? valueAt(own, key))
  for (const { key, after } of diffConfigs(ownBefore, own)) put(key, after)
  for (const [key, value] of Object.entries(rows)) put(key, value)
  for (const key of bound ? listKeys(bound) : []) {
    const untouched = ownBefore[key] === own[key] && rowsBefore[key] === rows[key]
    const [before, wanted] = [splitList(base[key]), splitList(ownBefore[key])]
    // A step that the config did without stays out, as its fixed keys do.
    const items = splitList(own[key]).filter((item) => before.includes(item) || !wanted.includes(item))
    put(key, untouched ? base[key] : mergeList(before, items, splitList(rows[key])))
  }
  return Object.fromEntries(config)
}

/** The binding's items come first, unless the list already holds them all: then they keep their places. */
function mergeList(before: string[], own: string[], others: string[]): string | undefined {
  if (!own.every((item) => before.includes(item))) return [...new Set([...own, ...others])].join(',')
  const waiting = others.filter((item) => !own.includes(item))
  const placed = before.flatMap((item) =>
    own.includes(item) ? item : others.includes(item) ? (waiting.shift() ?? []) : [],
  )
  return [...new Set([...placed, ...waiting])].join(',') || undefined
}
