import { RUN_STATES } from '@/lib/connector/config'
import type { Note } from './notes'
import type { Declaration } from './read-config'
import { entriesOf, entryOf, member, textOf, type Entry, type Tree } from './tree'

/** The fields of a resource's `spec` that stand for config keys, in Strimzi's, Jikkou's and Confluent's spellings. */
const SPEC_KEYS = {
  class: 'connector.class',
  connectorClass: 'connector.class',
  tasksMax: 'tasks.max',
  taskMax: 'tasks.max',
  version: 'connector.plugin.version',
}

const renamed = (entry: Entry | undefined, key: string): Entry[] => (entry ? [{ ...entry, key }] : [])

const runState = (tree: Tree | undefined): Declaration['state'] =>
  RUN_STATES.find((state) => state === textOf(tree)?.toLowerCase())

function duplicates(tree: Tree | undefined): Note[] {
  const seen = new Map<string, number>()
  return entriesOf(tree).flatMap(({ key, line }) => {
    const earlier = seen.get(key)
    seen.set(key, line)
    return earlier ? [{ line, key, message: `Also set on line ${earlier}. The last wins.` }] : []
  })
}

/** A config inside an envelope, with the envelope's word for its run state. */
function wrapped(line: number, config: Entry | undefined, outer: Entry[], stated: Entry | undefined): Declaration {
  const errors: Note[] = []
  if (config && config.value.kind !== 'map' && config.value.kind !== 'null')
    errors.push({ line: config.line, key: config.key, message: 'This must be a map of keys and values.' })
  const state = runState(stated?.value)
  if (stated && stated.value.kind !== 'null' && !state)
    errors.push({ line: stated.line, key: stated.key, message: 'A state is running, paused or stopped.' })
  return { line, entries: entriesOf(config?.value), outer, state, errors }
}

function resource(tree: Tree): Declaration {
  const [metadata, spec] = [member(tree, 'metadata'), member(tree, 'spec')]
  const outer = [
    ...renamed(entryOf(spec, 'name') ?? entryOf(metadata, 'name'), 'name'),
    ...Object.entries(SPEC_KEYS).flatMap(([field, key]) => renamed(entryOf(spec, field), key)),
  ]
  const found = wrapped(tree.line, entryOf(spec, 'config') ?? entryOf(spec, 'configs'), outer, entryOf(spec, 'state'))
  const paused = /^(true|yes|on)$/i.test(textOf(member(spec, 'pause')) ?? '')
  const state = found.state ?? (paused ? 'paused' : undefined)
  return { ...found, state, warnings: [tree, metadata, spec].flatMap(duplicates) }
}

/** Connect's `{name, config}`, or a flat config. `key` is what it is listed under, if anything. */
function plain(tree: Tree, key?: Entry): Declaration {
  const config = entryOf(tree, 'config')
  if (!config || member(tree, 'connector.class'))
    return { line: tree.line, entries: entriesOf(tree), outer: renamed(key, 'name') }
  const own = entryOf(tree, 'name')
  const name = textOf(own?.value) === '' || own?.value.kind === 'null' ? key : (own ?? key)
  const stated = entryOf(tree, 'initial_state') ?? entryOf(tree, 'state')
  const strays = entriesOf(tree)
    .filter((entry) => entry.key.includes('.') || entry.key === 'topics')
    .map(({ key, line }) => ({ key, line, message: 'This key is outside "config", and was left out.' }))
  const warnings = [...duplicates(tree), ...strays]
  if (key && name && textOf(key.value) !== textOf(name.value))
    warnings.push({ line: name.line, key: 'name', message: `It wins over the other name, on line ${key.line}.` })
  return { ...wrapped(tree.line, config, renamed(name, 'name'), stated), warnings }
}

/** One member of the answer to `GET /connectors?expand=info`, or of any other map from names to connectors. */
function listed({ key, line, value }: Entry): Declaration {
  const name: Entry = { key: 'name', line, value: { kind: 'scalar', text: key, line } }
  const found = plain(member(value, 'info') ?? value, name)
  const observed = runState(member(member(member(value, 'status'), 'connector'), 'state'))
  if (member(value, 'status') && !member(value, 'info'))
    return { ...found, entries: [], errors: [{ line, key: 'connector.class', message: STATUS_ONLY }] }
  return { ...found, state: found.state ?? (observed === 'running' ? undefined : observed) }
}

const STATUS_ONLY = 'This is a status, without a config. Ask Connect for /connectors?expand=info.'

const isListed = ({ value }: Entry): boolean =>
  ['info', 'status', 'config', 'connector.class'].some((key) => member(value, key))

/** Finds what a document declares, whatever its syntax was. `name` comes from outside it, as from a URL. */
export function* findConnectors(tree: Tree, warnings: Note[], name?: Entry): Generator<Declaration> {
  const { line } = tree
  if (tree.kind === 'list') {
    for (const item of tree.items) yield* findConnectors(item, warnings)
    return
  }
  if (tree.kind !== 'map') {
    const message =
      tree.kind === 'unreadable'
        ? tree.reason
        : 'This is a single value, not a config. For a list of names from Connect, ask for /connectors?expand=info.'
    yield { line, entries: [], errors: [{ line, key: 'connector.class', message }] }
    return
  }

  const isConfig = member(tree, 'connector.class') ?? member(tree, 'config')
  const kind = textOf(member(tree, 'kind'))
  const items = member(tree, 'items') ?? member(tree, 'connectors')
  if (isConfig && (!kind || member(tree, 'connector.class'))) yield plain(tree, name)
  else if (items?.kind === 'list') yield* findConnectors(items, warnings)
  else if (kind === 'KafkaConnector' || kind === 'Connector') yield resource(tree)
  else if (kind) warnings.push({ line, message: `A ${kind} is no connector, and was skipped.`, otherKind: true })
  else if (tree.entries.length > 0 && tree.entries.every(isListed)) {
    for (const note of duplicates(tree)) warnings.push(note)
    for (const entry of new Map(tree.entries.map((each) => [each.key, each])).values()) yield listed(entry)
  } else yield plain(tree, name)
}
