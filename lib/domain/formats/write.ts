import { stringify as stringifyProperties } from 'dot-properties'
import { strToU8, Zip, ZipDeflate } from 'fflate'
import { Scalar, stringify as stringifyYaml } from 'yaml'
import type { Config, RunState } from '@/lib/domain/connector/config'
import type { ExportFormat } from './export-formats'

export interface Exported {
  name: string
  cluster: string
  state: RunState
  config: Config
}

export interface ExportFile {
  filename: string
  type: string
  bytes: Uint8Array<ArrayBuffer>
}

/** The class first, then the other keys in order, so that two exports can be compared. */
function entriesOf({ config }: Exported): [string, string][] {
  const rank = (key: string): string => (key === 'connector.class' ? '' : ` ${key}`)
  return Object.entries(config)
    .filter(([key]) => key !== 'name')
    .sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1))
}

/** The body of Connect's `POST /connectors`. */
function toJson(connector: Exported): object {
  const { name, state } = connector
  const config = Object.fromEntries(entriesOf(connector))
  return { name, config, ...(state !== 'running' && { initial_state: state.toUpperCase() }) }
}

/** Pure ASCII, since Java reads these files as Latin-1 and editors as UTF-8. */
function toProperties(connector: Exported): string {
  const text = stringifyProperties([['name', connector.name], ...entriesOf(connector)], {
    keySep: '=',
    lineWidth: null,
  })
  return `${text.replace(/[\xa1-\xff]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`)}\n`
}

const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** Quoted, so that no reader takes `no` for a boolean or `007` for a number. */
const quoted = (text: string): Scalar => Object.assign(new Scalar(text), { type: Scalar.QUOTE_DOUBLE })

function toStrimzi(connector: Exported): string {
  const { name, cluster, state } = connector
  const tasks = connector.config['tasks.max'] ?? ''
  const tasksMax = /^[1-9]\d{0,8}$/.test(tasks) ? Number(tasks) : undefined
  // Strimzi does not take these from `config`. A `tasks.max` that is no number has nowhere else to go.
  const inSpec = ['connector.class', 'connector.plugin.version', ...(tasksMax ? ['tasks.max'] : [])]
  const pin = connector.config['connector.plugin.version']
  const config = entriesOf(connector)
    .filter(([key]) => !inSpec.includes(key))
    .map(([key, value]) => [/^[a-z][\w.-]*$/i.test(key) ? key : quoted(key), quoted(value)] as const)
  const resource = {
    apiVersion: 'kafka.strimzi.io/v1',
    kind: 'KafkaConnector',
    metadata: { name: quoted(name), labels: { 'strimzi.io/cluster': cluster } },
    spec: {
      class: quoted(connector.config['connector.class'] ?? ''),
      version: pin === undefined ? undefined : quoted(pin),
      tasksMax,
      state,
      config: new Map(config),
    },
  }
  const caveat = /^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/.test(name)
    ? ''
    : '# Kubernetes takes only lower-case letters, digits, dots and dashes in a name.\n'
  const tasksCaveat =
    tasks && !tasksMax ? '# Strimzi ignores tasks.max in config. Set spec.tasksMax to a number.\n' : ''
  const text = stringifyYaml(resource, { compat: 'yaml-1.1', lineWidth: 0, doubleQuotedAsJSON: true })
  // YAML 1.1 readers refuse these characters, or take them for line breaks.
  return caveat + tasksCaveat + text.replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escape)
}

const fileStem = (name: string): string => name.replace(/^\W|[^\w.-]/g, '_').slice(0, 200)

const encode = (text: string): Uint8Array<ArrayBuffer> =>
  // An import takes a bare U+FFFD for a sign of a damaged file.
  new TextEncoder().encode(text.replaceAll('\uFFFD', escape))

/** A .properties file holds one connector, so several make an archive. */
function* archivePieces(connectors: Exported[]): Generator<Uint8Array> {
  const inFolders = new Set(connectors.map(({ cluster }) => cluster)).size > 1
  const [taken, written] = [new Set<string>(), [] as Uint8Array[]]
  const archive = new Zip((_error, bytes) => written.push(bytes))
  for (const connector of connectors) {
    const stem = `${inFolders ? `${connector.cluster}/` : ''}${fileStem(connector.name)}`
    // Many file systems ignore case.
    const unique = taken.has(stem.toLowerCase()) ? `${stem}~${taken.size}` : stem
    taken.add(unique.toLowerCase())
    const file = new ZipDeflate(`${unique}.properties`)
    archive.add(file)
    file.push(strToU8(toProperties(connector)), true)
    yield* written.splice(0)
  }
  archive.end()
  yield* written
}

function* textPieces(
  connectors: Exported[],
  write: (connector: Exported) => string,
  [head, between, tail]: string[],
): Generator<Uint8Array> {
  for (const [index, connector] of connectors.entries()) yield encode((index === 0 ? head : between) + write(connector))
  yield encode(connectors.length === 0 ? head! + tail! : tail!)
}

/** A file that is written a connector at a time, as its pieces are asked for. */
export function connectorFile(
  connectors: Exported[],
  format: ExportFormat,
): Omit<ExportFile, 'bytes'> & { pieces: Iterable<Uint8Array> } {
  const only = connectors.length === 1 ? connectors[0] : undefined
  const file = (extension: string, type: string, pieces: Iterable<Uint8Array>) => ({
    filename: `${only ? fileStem(only.name) : 'connectors'}.${extension}`,
    type,
    pieces,
  })
  const json = (connector: Exported): string => JSON.stringify(toJson(connector), null, 2)
  if (format === 'strimzi')
    return file('yaml', 'application/yaml', textPieces(connectors, toStrimzi, ['', '---\n', '']))
  if (format === 'json' && only) return file('json', 'application/json', [encode(`${json(only)}\n`)])
  if (format === 'json')
    return file(
      'json',
      'application/json',
      textPieces(connectors, (each) => json(each).replaceAll('\n', '\n  '), ['[\n  ', ',\n  ', '\n]\n']),
    )
  return only
    ? file('properties', 'text/plain', [encode(toProperties(only))])
    : file('zip', 'application/zip', archivePieces(connectors))
}

export function writeConnectors(connectors: Exported[], format: ExportFormat): ExportFile {
  const { pieces, ...file } = connectorFile(connectors, format)
  const all = [...pieces]
  const bytes = new Uint8Array(all.reduce((sum, { length }) => sum + length, 0))
  all.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0)
  return { ...file, bytes }
}
