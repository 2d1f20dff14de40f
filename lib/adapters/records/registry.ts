import { isUtf8 } from 'node:buffer'
import { z } from 'zod'
import { isConfig, RUN_STATES, sizeProblem, type Config } from '@/lib/domain/connector/config'
import { members, parseStrictJson, readConfig } from '@/lib/domain/connector/json-config'
import { unaddressableName } from '@/lib/domain/connector/names'
import { quietAllowanceSchema } from '@/lib/domain/connector/warning'
import type { Decode, LogRecord, Message, Table } from '@/prisma-free-state/types'
import { adoptionSchema, type Adoption } from './adoption'
import type { Removed } from './control'
import { parseJson } from './json-record'
import { FORMAT, type Revision } from './revision'
import { describes, digestOf, headerOf, isSigned, signHeader, signingKeyOf, type Signer } from './signature'

/** The registry topic: a connector's name, its config, and a signed `patchbay` header with what is ours. */

const headerSchema = z.object({
  format: z.literal(FORMAT),
  revision: z.string().min(1),
  sequence: z.number().optional(),
  /** When the revision was made, in a record that was written again only to reseal it. */
  changedAt: z.number().min(0).max(8.64e15).optional().catch(undefined),
  team: z.string().nullable().default(null),
  state: z.enum(RUN_STATES),
  stateRevision: z.string(),
  author: z.string(),
  autoRestart: z.boolean().optional().catch(undefined),
  quiet: quietAllowanceSchema.optional().catch(undefined),
  markedSecret: z.array(z.string()).optional().catch(undefined),
  restoreRevision: z.string().optional().catch(undefined),
  // One that cannot be read gives no right, and leaves the record valid.
  adopts: adoptionSchema.optional().catch(undefined),
})
/** A record that the web did not write, as a restore or a reseal puts it back: sealed, with the revision that it had. */
const restoredHeaderSchema = z.object({
  /** With a `reason`, it was unreadable. */
  restored: z.object({ revision: z.string().min(1), reason: z.string().optional() }),
})
type Restored = z.infer<typeof restoredHeaderSchema>['restored']
const tombstoneHeaderSchema = z.object({
  revision: z.string(),
  order: z.enum(['delete', 'release']),
  author: z.string().default(''),
  sequence: z.number().optional(),
})

interface Position {
  at: number
  offset: number
}

/** `signedBy` is the id of the key whose signature was checked, and `missingKey` that of one which the settings lack. */
export type RegistryRow = Position & { signedBy?: string; missingKey?: string } & (
    | { kind: 'record'; record: Revision; adopts?: Adoption }
    /** No header of ours, or one whose digest or signature is wrong. It may hold literal secrets. */
    | { kind: 'outside'; revision: string; config: Config }
    | { kind: 'unreadable'; revision: string; reason: string; newer?: true }
    | { kind: 'tombstone'; id: string; order: Removed['order']; outside: boolean; author?: string; sequence?: number }
  )
export type RegistryTable = Table<RegistryRow>

/** A row's config as it is stored. A tombstone and an unreadable record have none. */
export const configIn = (row: RegistryRow | undefined): Config | undefined =>
  row?.kind === 'record' ? row.record.config : row?.kind === 'outside' ? row.config : undefined

export const outsideRevision = (value: string | Buffer): string => digestOf(value).slice(0, 20)

export function outsideTombstone({ at, offset }: Position, order: Removed['order']): RegistryRow {
  return { kind: 'tombstone', at, offset, id: `tombstone-${offset}-${at}`, order, outside: true }
}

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

function decode(signer: Signer, logged: LogRecord & { key: string }): RegistryRow {
  const { key: name, value, offset, timestamp } = logged
  const rawHeader = headerOf(logged)
  const signed = describes(rawHeader, value) && isSigned(signer, name, rawHeader)
  const signedBy = signed ? signingKeyOf(rawHeader) : undefined
  const header = signed ? headerSchema.safeParse(rawHeader).data : undefined
  const at = (signed && headerSchema.shape.changedAt.parse(rawHeader.changedAt)) || timestamp
  const unreadable = (reason: string, newer?: true): RegistryRow => {
    return { kind: 'unreadable', at, offset, revision: outsideRevision(value ?? ''), reason, newer }
  }
  const newer = (what: string): RegistryRow => unreadable(`${what}, which needs a newer Patchbay.`, true)
  const { format } = rawHeader
  if (typeof format === 'number' && format > FORMAT) return newer(`The record has format ${format}`)

  if (value === null) {
    const parsed = tombstoneHeaderSchema.safeParse(rawHeader).data
    if (!parsed && typeof rawHeader.order === 'string') return newer('The tombstone gives an order')
    // Even without proof, a release is never taken for a deletion.
    if (!parsed || !signed) return outsideTombstone({ at, offset }, parsed?.order ?? 'delete')
    const { revision: id, ...order } = parsed
    return { kind: 'tombstone', at, offset, signedBy, id, ...order, outside: false }
  }

  const restored = signed && !header ? restoredHeaderSchema.safeParse(rawHeader).data?.restored : undefined
  if (restored?.reason) return { kind: 'unreadable', at, offset, revision: restored.revision, reason: restored.reason }

  const badName = unaddressableName(name)
  if (badName) return unreadable(badName)

  const config = restored || header ? parseJson(value) : undefined
  if (restored && isConfig(config) && config.name === name)
    return { kind: 'outside', at, offset, signedBy, revision: restored.revision, config }
  if (header && isConfig(config)) {
    if (config.name !== name) return unreadable(NAMES_ANOTHER)
    const { revision, team, state, stateRevision, author, autoRestart, restoreRevision, sequence, adopts } = header
    const record = { revision, config, team, state, stateRevision, author, autoRestart, restoreRevision, sequence }
    const { markedSecret, quiet } = header
    return { kind: 'record', at, offset, signedBy, record: { ...record, markedSecret, quiet }, adopts }
  }
  const outside = readOutsideValue(name, value)
  if (typeof outside === 'string') return unreadable(outside)
  const keyId = describes(rawHeader, value) ? signingKeyOf(rawHeader) : undefined
  const missingKey = keyId && !signer.keyring.keyIds.includes(keyId) ? keyId : undefined
  return { kind: 'outside', at, offset, missingKey, revision: outsideRevision(value), config: outside }
}

export const registryDecoder =
  (signer: Signer): Decode<RegistryRow> =>
  (record) =>
    decode(signer, record)

export function recordMessage(
  topic: string,
  signer: Signer,
  name: string,
  { config, ...meta }: Revision,
  adopts?: Adoption,
): Message {
  const value = JSON.stringify(config)
  const header = { format: FORMAT, digest: digestOf(value), ...meta, adopts }
  return { topic, key: name, value, headers: { patchbay: signHeader(signer, name, header) } }
}

export const restoredHeader = (
  signer: Signer,
  name: string,
  value: string,
  restored: Restored,
  changedAt?: number,
): string => signHeader(signer, name, { format: FORMAT, digest: digestOf(value), restored, changedAt })

/** The header repeats the order, so that a release is never taken for a deletion. */
export function tombstoneMessage(
  topic: string,
  signer: Signer,
  name: string,
  { id, order, author, sequence }: Pick<Removed, 'id' | 'order' | 'sequence'> & { author?: string },
): Message {
  const header = { format: FORMAT, revision: id, order, author, sequence }
  return { topic, key: name, value: null, headers: { patchbay: signHeader(signer, name, header) } }
}
