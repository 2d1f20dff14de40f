import { sizeProblem, type Config, type RunState } from '@/lib/domain/connector/config'
import type { Note } from './notes'
import { lineOfClass, textOf, type TreeMember } from './tree'
import { findUnfilled, UNFILLED_SECRET } from './unfilled'

export interface ReadConnector {
  name: string | null
  /** Without `name`. */
  config: Config
  /** The run state that the file declares, if any. */
  state?: RunState
  /** The file within an archive. */
  file?: string
  line: number
  warnings: Note[]
  /** If there are any, the config is incomplete and must not be saved. */
  errors: Note[]
}

export interface Declaration {
  line: number
  entries: TreeMember[]
  /** Keys given outside the config, such as `name` or `spec.tasksMax`. They win over the config's own. */
  outer?: TreeMember[]
  state?: RunState
  warnings?: Note[]
  errors?: Note[]
}

export const SECOND_CONNECTOR =
  'A second connector starts here or just above. Give each its own file, or put --- between YAML documents.'

const UNFILLED = 'This looks like a variable that was not filled in. It is kept as written.'

function missingClass(values: Map<string, string>, entries: TreeMember[]): string {
  const keys = [...values.keys()]
  if (values.has('clusters') && keys.some((key) => key.endsWith('.bootstrap.servers')))
    return "This is the file of a dedicated MirrorMaker cluster, not of a connector. Use the catalog's MirrorMaker 2 card."
  if (values.has('bootstrap.servers') || values.has('plugin.path') || values.has('offset.storage.topic'))
    return "These are a Connect worker's settings, not a connector's. Import the file that has connector.class."
  if (values.has('connector.class')) return 'connector.class is empty. Give the class of the plugin.'
  const line = lineOfClass(entries)
  if (line)
    return `The class at or below line ${line} is not where import looks: the key connector.class, at the top or under "config", in one connector or a list of "connectors". Paste the config alone.`
  return 'No connector is declared here: connector.class is missing. Add it, or import a file that has it.'
}

/** Flattens a declaration into Connect's map of strings, noting whatever was changed or cannot be taken. */
export function readConfig({ line, entries, outer = [], state, ...notes }: Declaration): ReadConnector {
  const warnings = [...(notes.warnings ?? [])]
  const errors = [...(notes.errors ?? [])]

  function flatten({ key, line, value }: TreeMember): string | undefined {
    const refuse = (message: string): undefined => void errors.push({ line, key, message })
    if (value.kind === 'scalar') return value.text
    if (value.kind === 'unreadable') return refuse(value.reason)
    if (value.kind === 'null') return refuse('Null is no value. Leave the key out, or write "" for an empty one.')
    if (value.kind === 'map') return refuse('A value cannot be an object. Put it in quotes, or write dotted keys.')
    const items = value.items.flatMap((item) => (item.kind === 'scalar' ? [item.text] : []))
    if (items.length < value.items.length) return refuse('A list can hold only plain values. Put it in quotes.')
    const split = items.some((item) => item.includes(',')) ? ' An item holds a comma, and will be read as two.' : ''
    warnings.push({ line, key, message: `The list was joined with commas.${split}` })
    return items.join(',')
  }

  const last = new Map<string, TreeMember>()
  for (const entry of entries) {
    const earlier = last.get(entry.key)
    const renames = entry.key === 'name' && textOf(earlier?.value) !== textOf(entry.value)
    if (earlier && (renames || entry.key === 'connector.class')) {
      if (!errors.some(({ message }) => message === SECOND_CONNECTOR))
        errors.push({ line: entry.line, key: entry.key, message: SECOND_CONNECTOR })
    } else if (earlier)
      warnings.push({ line: entry.line, key: entry.key, message: `Also set on line ${earlier.line}. The last wins.` })
    last.set(entry.key, entry)
  }

  const values = new Map<string, string>()
  for (const entry of [...last.values(), ...outer]) {
    const { key } = entry
    const value = flatten(entry)
    if (value === undefined) continue
    if ((values.get(key) ?? value) !== value)
      warnings.push({ line: last.get(key)?.line, key, message: `The other value, on line ${entry.line}, wins.` })
    values.set(key, value)
  }

  const name = values.get('name') || null
  values.delete('name')
  const config = Object.fromEntries(values)
  if (!values.get('connector.class')?.trim() && !errors.some(({ key }) => key === 'connector.class'))
    errors.unshift({ line, message: missingClass(values, entries) })
  for (const { key, secret } of findUnfilled(config)) {
    const place = { line: last.get(key)?.line, key }
    warnings.push(secret ? { ...place, message: UNFILLED_SECRET, doubtful: true } : { ...place, message: UNFILLED })
  }
  const tooLarge = sizeProblem(config)
  if (tooLarge) errors.push({ line, message: tooLarge })
  return { name, config, ...(state && { state }), line, warnings, errors }
}
