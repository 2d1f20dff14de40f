import { stepKeys } from '@/lib/domain/catalog/chain'
import { mapConfig, type Config } from '@/lib/domain/connector/config'
import { referencesIn } from '@/lib/domain/secrets/references'
import { aliasesOf, builtInType } from './run-config'

/** A record as it comes out of one step of a trial. What could not be seen is null, and `note` says why. */
export interface StepView {
  /** `converters` or `source`, and then each `transforms.ALIAS`. */
  step: string
  topic: string | null
  key: string | null
  value: string | null
  headers: { name: string; value: string }[]
  /** The names of the value's and the key's top-level fields. */
  fields: string[]
  keyFields: string[]
  note: string | null
}

export const unseen = (step: string, note: string): StepView => ({
  ...{ step, topic: null, key: null, value: null },
  ...{ headers: [], fields: [], keyFields: [], note },
})

/** What a trial found out about one record. */
export interface Verdict {
  outcome: 'passed' | 'dropped' | 'failed'
  /** The converter or the step that failed on it, or dropped it. */
  at: string | null
  /** The exception, which may quote the record and secrets. */
  trace: string | null
  steps: StepView[]
}

/** A header's secret decides nothing in a trial, and would end up in its scratch topic. */
export function withoutHeaderSecrets(config: Config, secretKeys: ReadonlySet<string>): Config {
  const literals = aliasesOf(config)
    .filter((alias) => builtInType(config, alias) === 'InsertHeader')
    .map((alias) => `transforms.${alias}.value.literal`)
  return mapConfig(config, (value, key) =>
    literals.includes(key) && (secretKeys.has(key) || referencesIn(value).length > 0) ? 'hidden' : value,
  )
}

export const REFERENCE_NOTE = 'A step uses a reference, whose value could show in the record.'

/** How many steps can be shown. Patchbay never learns a referenced secret, so it could not hide one in a step's output. */
export function stepsBeforeReference(config: Config): number {
  const aliases = aliasesOf(config)
  const first = aliases.findIndex((alias) =>
    stepKeys(config, 'transforms', alias).some((key) => referencesIn(config[key]!).length > 0),
  )
  return first < 0 ? aliases.length : first
}

const MAX_FIELDS = 200

/** The top-level names in JSON, or in Java's `Struct{a=1,b=2}` or `{a=1, b=2}`. Java quotes nothing, so this can err. */
export function fieldNames(text: string | null, syntax: 'json' | 'java'): string[] {
  const body = /^(?:Struct)?\{(.*)\}$/s.exec(text ?? '')?.[1] ?? ''
  const tokens =
    syntax === 'json' ? /"((?:[^"\\]|\\.)*)"(\s*:)?|[{}[\]]/g : /(?:^|, ?)([\w.$@ -]{1,100})(=)|\[B@|[{}[\]]/g
  const names = new Set<string>()
  let depth = 0
  for (const [token, name, colon] of body.matchAll(tokens)) {
    if (colon && depth === 0 && names.size < MAX_FIELDS) names.add(name!)
    if (token.length === 1) depth += '{['.includes(token) ? 1 : -1
  }
  return [...names]
}
