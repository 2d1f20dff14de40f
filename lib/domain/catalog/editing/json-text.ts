import { sizeProblem, type Config } from '@/lib/domain/connector/config'
import { describeNote, FormatError } from '@/lib/domain/formats/notes'
import { parseJson } from '@/lib/domain/formats/parse-json'
import type { TreeMember, Tree } from '@/lib/domain/formats/tree'

const rank = (key: string): string => (key === 'name' ? '0' : key === 'connector.class' ? '1' : `2${key}`)

/** The keys are sorted, so that related ones are next to each other. */
export function toJsonText(config: Config): string {
  const entries = Object.entries(config).sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1))
  return `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`
}

/** The members of a flat config, or of Connect's `{name, config}`. */
function unwrap(entries: TreeMember[]): TreeMember[] {
  const [inner, ...others] = entries.filter(({ key }) => key !== 'name')
  if (inner?.key !== 'config' || inner.value.kind !== 'map' || others.length > 0) return entries
  const own = inner.value.entries
  return own.some(({ key }) => key === 'name') ? own : [...entries.filter(({ key }) => key === 'name'), ...own]
}

/** Reads JSON as an import does, except that whatever would lose or change a value is a problem. */
export function fromJsonText(text: string): { config: Config } | { problem: string } {
  let roots: Tree[]
  try {
    roots = parseJson(text)
  } catch (error) {
    if (!(error instanceof FormatError)) throw error
    return { problem: error.message }
  }
  const [root] = roots
  if (root?.kind !== 'map' || roots.length > 1) return { problem: 'A config is one object of keys and values.' }

  const values = new Map<string, string>()
  for (const { key, line, value } of unwrap(root.entries)) {
    const refuse = (message: string): { problem: string } => ({ problem: describeNote({ line, key, message }) })
    if (values.has(key)) return refuse('This key is there twice.')
    if (value.kind === 'null') return refuse('Null is no value. Leave the key out, or write "" for an empty one.')
    if (value.kind !== 'scalar') return refuse('Values are flat. Put this one in quotes, or write dotted keys.')
    values.set(key, value.text)
  }
  const config = Object.fromEntries(values)
  const tooLarge = sizeProblem(config)
  return tooLarge ? { problem: tooLarge } : { config }
}
