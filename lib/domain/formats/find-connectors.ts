import { RUN_STATES } from '@/lib/domain/connector/config'
import type { Note } from './notes'
import { SECOND_CONNECTOR, type Declaration } from './read-config'
import { entriesOf, entryOf, lineOfClass, member, textOf, type TreeMember, type Tree } from './tree'

/** The fields of a resource's `spec` that stand for config keys, in Strimzi's, Jikkou's and Confluent's spellings. */
const SPEC_KEYS = {
  class: 'connector.class',
  connectorClass: 'connector.class',
  tasksMax: 'tasks.max',
  taskMax: 'tasks.max',
}

/** What Connect and Kubernetes add to a config in their answers. It declares nothing, so it needs no warning. */
const CONNECT_FIELDS = ['tasks', 'type', 'status']
const RESOURCE_FIELDS = ['apiVersion', 'kind', 'metadata', 'status']

const renamed = (entry: TreeMember | undefined, key: string): TreeMember[] => (entry ? [{ ...entry, key }] : [])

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

/** One warning for all the members of a map that were not read. */
function leftOut(tree: Tree | undefined, read: (string | undefined)[]): Note[] {
  const unread = entriesOf(tree).filter(({ key, value }) => !read.includes(key) && !value.aliased)
  if (!unread[0]) return []
  const keys = [...new Set(unread.map(({ key }) => key.slice(0, 100)))]
  const named = `${keys.slice(0, 30).join(', ')}${keys.length > 30 ? ` and ${keys.length - 30} more` : ''}`
  const line = lineOfClass(unread)
  const note = { line: unread[0].line, message: `Left out, as import reads no such field beside a config: ${named}.` }
  return line ? [note, { line, message: 'A config here was left out. Paste it alone.', doubtful: true }] : [note]
}

/** Two documents that were pasted one below the other would be read as the second alone. */
function repeated(tree: Tree, key: string): Note[] {
  const [, second] = entriesOf(tree).filter((entry) => entry.key === key)
  return second ? [{ line: second.line, key, message: SECOND_CONNECTOR }] : []
}

const specEntries = (spec: Tree | undefined): TreeMember[] =>
  Object.entries(SPEC_KEYS).flatMap(([field, key]) => renamed(entryOf(spec, field), key))

/** A config inside an envelope, with the envelope's word for its run state. */
function wrapped(
  tree: Tree,
  envelope: Tree | undefined,
  config: TreeMember | undefined,
  outer: TreeMember[],
): Declaration {
  const errors = [...repeated(tree, 'spec'), ...repeated(tree, 'config')]
  const stated = entryOf(envelope, 'initial_state') ?? entryOf(envelope, 'state')
  if (config && config.value.kind !== 'map' && config.value.kind !== 'null')
    errors.push({ line: config.line, key: config.key, message: 'This must be a map of keys and values.' })
  const state = runState(stated?.value)
  if (stated && stated.value.kind !== 'null' && !state)
    errors.push({ line: stated.line, key: stated.key, message: 'A state is running, paused or stopped.' })
  const pause = entryOf(envelope, 'pause')
  const paused = /^(true|yes|on)$/i.test(textOf(pause?.value) ?? '')
  if (pause && !paused && pause.value.kind !== 'null' && !/^(false|no|off)$/i.test(textOf(pause.value) ?? ''))
    errors.push({ line: pause.line, key: pause.key, message: 'This is true or false.' })
  const read = ['name', 'pause', stated?.key, config?.key, ...Object.keys(SPEC_KEYS)]
  return {
    line: tree.line,
    entries: entriesOf(config?.value),
    outer: [...outer, ...specEntries(envelope)],
    state: state ?? (paused ? 'paused' : undefined),
    errors,
    warnings: [
      ...duplicates(envelope),
      ...leftOut(envelope, [...read, ...(envelope === tree ? CONNECT_FIELDS : ['version'])]),
    ],
  }
}

function resource(tree: Tree): Declaration {
  const [metadata, spec] = [member(tree, 'metadata'), member(tree, 'spec')]
  const found = wrapped(tree, spec, entryOf(spec, 'config') ?? entryOf(spec, 'configs'), [
    ...renamed(entryOf(spec, 'name') ?? entryOf(metadata, 'name'), 'name'),
    ...renamed(entryOf(spec, 'version'), 'connector.plugin.version'),
  ])
  const around = [...duplicates(tree), ...duplicates(metadata), ...leftOut(tree, [...RESOURCE_FIELDS, 'spec'])]
  return { ...found, warnings: [...around, ...(found.warnings ?? [])] }
}

/** Connect's `{name, config}`, or a flat config. `key` is what it is listed under, if anything. */
function plain(tree: Tree, key?: TreeMember): Declaration {
  const config = entryOf(tree, 'config')
  if (!config || member(tree, 'connector.class'))
    return { line: tree.line, entries: entriesOf(tree), outer: renamed(key, 'name') }
  const own = entryOf(tree, 'name')
  const name = textOf(own?.value) === '' || own?.value.kind === 'null' ? key : (own ?? key)
  const found = wrapped(tree, tree, config, renamed(name, 'name'))
  const warnings = [...(found.warnings ?? [])]
  if (key && name && textOf(key.value) !== textOf(name.value))
    warnings.push({ line: name.line, key: 'name', message: `It wins over the other name, on line ${key.line}.` })
  return { ...found, warnings }
}

/** One member of the answer to `GET /connectors?expand=info`, or of any other map from names to connectors. */
function listed({ key, line, value }: TreeMember): Declaration {
  const name: TreeMember = { key: 'name', line, value: { kind: 'scalar', text: key, line } }
  const found = plain(member(value, 'info') ?? value, name)
  const observed = runState(member(member(member(value, 'status'), 'connector'), 'state'))
  if (member(value, 'status') && !member(value, 'info'))
    return { ...found, entries: [], errors: [{ line, key: 'connector.class', message: STATUS_ONLY }] }
  const warnings = [...(found.warnings ?? []), ...(member(value, 'info') ? leftOut(value, ['info', 'status']) : [])]
  return { ...found, warnings, state: found.state ?? (observed === 'running' ? undefined : observed) }
}

const STATUS_ONLY = 'This is a status, without a config. Ask Connect for /connectors?expand=info.'

const isListed = ({ value }: TreeMember): boolean =>
  ['info', 'status', 'config', 'connector.class'].some((key) => member(value, key))

/** Kubernetes' and Patchbay's `items`, Helm's `connectors`, or Ansible's `kafka_connect_connectors`. */
const isCollection = ({ key, value }: TreeMember): boolean =>
  /^items$|connectors$/i.test(key) &&
  (value.kind === 'list' || (value.kind === 'map' && value.entries.length > 0 && value.entries.every(isListed)))

function otherKind(kind: string, tree: Tree): Note {
  const cure = lineOfClass(entriesOf(tree)) ? ' Paste the config that it holds alone.' : ''
  return { line: tree.line, message: `A ${kind} is no connector, and was skipped.${cure}`, otherKind: true }
}

/** Finds what a document declares, whatever its syntax was. `name` comes from outside it, as from a URL. */
export function* findConnectors(tree: Tree, warnings: Note[], name?: TreeMember): Generator<Declaration> {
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

  const kind = textOf(member(tree, 'kind'))
  const collections = tree.entries.filter(isCollection)
  if (member(tree, 'connector.class') || (member(tree, 'config') && !kind && collections.length === 0))
    yield plain(tree, name)
  else if (collections.length > 0) {
    for (const { value } of collections) yield* findConnectors(value, warnings)
    warnings.push(...leftOut(tree, [...RESOURCE_FIELDS, 'total', 'next', ...collections.map(({ key }) => key)]))
  } else if (kind === 'KafkaConnector' || kind === 'Connector') yield resource(tree)
  else if (kind) warnings.push(otherKind(kind, tree))
  else if (tree.entries.length > 0 && tree.entries.every(isListed)) {
    for (const note of duplicates(tree)) warnings.push(note)
    for (const entry of new Map(tree.entries.map((each) => [each.key, each])).values()) yield listed(entry)
  } else yield plain(tree, name)
}
