import { isUtf8 } from 'node:buffer'
import { hash } from 'node:crypto'
import { z } from 'zod'
import { isConfig, RUN_STATES, sizeProblem, type Config } from '@/lib/connector/config'
import { members, parseStrictJson, readConfig } from '@/lib/connector/json-config'
import { unaddressableName } from '@/lib/connector/names'
import type { Decode, Message, Table } from '@/prisma-free-state/types'
import { adoptionSchema, type Adoption } from './adoption'
import type { Removed } from './control'
import { parseJson } from './json-record'
import { FORMAT, type Revision } from './revision'

/** The registry topic: a connector's name, its config, and a `patchbay` header with what is ours. */

const headerSchema = z.object({
  format: z.literal(FORMAT),
  revision: z.string().min(1),
  digest: z.string(),
  /** When the revision was made, in a record that was written again only to reseal it. */
  changedAt: z.number().min(0).max(8.64e15).optional().catch(undefined),
  team: z.string().nullable().default(null),
  state: z.enum(RUN_STATES),
  stateRevision: z.string(),
  author: z.string(),
  autoRestart: z.boolean().optional().catch(undefined),
  restoreRevision: z.string().optional().catch(undefined),
  // One that cannot be read gives no right, and leaves the record valid.
  adopts: adoptionSchema.optional().catch(undefined),
})
/** A record that the web did not write, as a restore puts it back: sealed, with the revision that it had. */
const restoredHeaderSchema = z.object({
  digest: z.string(),
  /** With a `reason`, it was unreadable. */
  restored: z.object({ revision: z.string().min(1), reason: z.string().optional() }),
})
type Restored = z.infer<typeof restoredHeaderSchema>['restored']
const tombstoneHeaderSchema = z.object({ revision: z.string(), order: z.enum(['delete', 'release']) })
const anyOrderSchema = z.object({ order: z.string() })
const formatSchema = z.object({ format: z.number() })

export type RegistryRow = { at: number; offset: number } & (
  | { kind: 'record'; record: Revision; adopts?: Adoption }
  /** No header of ours, or a wrong digest. It may hold literal secrets. */
  | { kind: 'outside'; revision: string; config: Config }
  | { kind: 'unreadable'; revision: string; reason: string; newer?: true }
  | { kind: 'tombstone'; id: string; order: Removed['order']; outside: boolean }
)
export type RegistryTable = Table<RegistryRow>

const digestOf = (value: string | Buffer): string => hash('sha256', value)

/** The config, or the reason why there is none. A reason never quotes a value, which could be a secret. */
function readOutsideValue(name: string, value: Buffer): Config | string {
  if (value.length === 0) return 'The value is empty. To delete a connector, produce a null value.'
  if (!isUtf8(value)) return 'The value is not UTF-8 text.'
  const text = value.toString().replace(/^\uFEFF/, '')
  let root
  try {
    root = parseStrictJson(text)
  } catch (error) {
    return `The value is not JSON: ${(error as Error).message}.`
  }
  if (root.type !== 'object') return 'The value is not a JSON object.'
  const top = members(root)
  const wrapped = top.get('config')
  const { config, errors } = readConfig(wrapped?.type === 'object' ? wrapped : root, text)
  if (errors[0]) return `${errors[0].key}: ${errors[0].message}`
  const named = [top.get('name')?.value as unknown, config.name]
  if (named.some((other) => other !== undefined && String(other) !== name)) return NAMES_ANOTHER
  return sizeProblem(config) ?? { ...config, name }
}

const NAMES_ANOTHER = 'The value names another connector than its key.'

export const decodeRegistry: Decode<RegistryRow> = ({ key: name, value, headers, offset, timestamp }) => {
  const rawHeader = parseJson(headers.patchbay)
  const digest = digestOf(value ?? '')
  const revision = digest.slice(0, 20)
  const unreadable = (reason: string): RegistryRow => ({ kind: 'unreadable', at, offset, revision, reason })

  const header = headerSchema.safeParse(rawHeader).data
  const at = (header?.digest === digest && header.changedAt) || timestamp
  const format = header?.format ?? formatSchema.safeParse(rawHeader).data?.format ?? FORMAT
  const newer = (what: string): RegistryRow => {
    return { kind: 'unreadable', at, offset, revision, reason: `${what}, which needs a newer Patchbay.`, newer: true }
  }
  if (format > FORMAT) return newer(`The record has format ${format}`)

  if (value === null) {
    const ours = tombstoneHeaderSchema.safeParse(rawHeader).data
    if (ours) return { kind: 'tombstone', at, offset, id: ours.revision, order: ours.order, outside: false }
    if (anyOrderSchema.safeParse(rawHeader).success) return newer('The tombstone gives an order')
    return { kind: 'tombstone', at, offset, id: `tombstone-${offset}-${at}`, order: 'delete', outside: true }
  }

  const mark = header ? undefined : restoredHeaderSchema.safeParse(rawHeader).data
  const restored = mark?.digest === digest ? mark.restored : undefined
  if (restored?.reason) return { kind: 'unreadable', at, offset, revision: restored.revision, reason: restored.reason }

  const badName = unaddressableName(name)
  if (badName) return unreadable(badName)

  const config = restored || header?.digest === digest ? parseJson(value) : undefined
  if (restored && isConfig(config) && config.name === name)
    return { kind: 'outside', at, offset, revision: restored.revision, config }
  if (header && isConfig(config)) {
    if (config.name !== name) return unreadable(NAMES_ANOTHER)
    const { revision, team, state, stateRevision, author, autoRestart, restoreRevision, adopts } = header
    const record = { revision, config, team, state, stateRevision, author, autoRestart, restoreRevision }
    return { kind: 'record', at, offset, record, adopts }
  }
  const outside = readOutsideValue(name, value)
  return typeof outside === 'string' ? unreadable(outside) : { kind: 'outside', at, offset, revision, config: outside }
}

export function recordMessage(topic: string, name: string, { config, ...meta }: Revision, adopts?: Adoption): Message {
  const value = JSON.stringify(config)
  const header = { format: FORMAT, digest: digestOf(value), ...meta, adopts }
  return { topic, key: name, value, headers: { patchbay: JSON.stringify(header) } }
}

export const restoredHeader = (value: string, restored: Restored): string =>
  JSON.stringify({ format: FORMAT, digest: digestOf(value), restored })

/** The header repeats the order, so that a release is never taken for a deletion. */
export function tombstoneMessage(
  topic: string,
  name: string,
  { id, order, author }: Pick<Removed, 'id' | 'order' | 'author'>,
): Message {
  const header = { format: FORMAT, revision: id, order, author }
  return { topic, key: name, value: null, headers: { patchbay: JSON.stringify(header) } }
}
