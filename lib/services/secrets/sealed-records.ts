import type { ControlRow } from '@/lib/adapters/records/control'
import { keyIdOf } from '@/lib/adapters/records/keyring'
import { marksOf, proposalMarks } from '@/lib/adapters/records/marks'
import { recordMessage, restoredHeader, tombstoneMessage } from '@/lib/adapters/records/registry'
import type { Revision } from '@/lib/adapters/records/revision'
import { splitKey } from '@/lib/adapters/records/status'
import type { ClusterRuntime } from '@/lib/adapters/runtime'
import { Problem } from '@/lib/base/problem'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { allMarks, type Marks } from '@/lib/domain/secrets/marks'
import { clusterOf, type App } from '@/lib/services/app'
import type { Message } from '@/prisma-free-state/types'

/** A record that may need a key: for its sealed values, or for its header's signature. */
export interface SealedRecord {
  kind: 'connectors' | 'deleted' | 'requests'
  connectorKey: ConnectorKey
  /** The values that may be sealed. */
  values: string[]
  /** Whether it holds a value in clear that counts as secret today. */
  holdsUnsealed(): boolean
  /** The id of the key that signed it. */
  signedBy?: string
  /** Whether the table still holds this very record. */
  stands(): boolean
  /** The same record, with every secret under the current key. An outside write stays one. */
  resealed(): Message[]
}

export const keyIdsIn = (values: (string | undefined)[]): Set<string> =>
  new Set(values.flatMap((value) => keyIdOf(value ?? '') ?? []))

export const keysNeededBy = ({ values, signedBy }: SealedRecord): Set<string> =>
  new Set([...keyIdsIn(values), ...(signedBy ? [signedBy] : [])])

/** A config in a record, with the marks that hold for it. */
interface Part {
  config: Config
  marks: Marks
}

function unsealedIn(app: App, connectorKey: ConnectorKey, { config, marks }: Part): string[] {
  return clusterOf(app, connectorKey.cluster).plugins.unsealedKeys(config, marks)
}

function resealAll(app: App, connectorKey: ConnectorKey, part: Part): Config {
  const { keyring } = app
  const { reason } = keyring.openConfig(connectorKey, part.config)
  if (reason) throw new Problem('conflict', reason)
  const unsealed = new Set(unsealedIn(app, connectorKey, part))
  return keyring.sealConfig(connectorKey, keyring.resealConfig(connectorKey, part.config), unsealed)
}

/** `notes` are sealed values beside the configs. */
function contentOf(
  app: App,
  connectorKey: ConnectorKey,
  parts: Part[],
  notes: string[] = [],
): Pick<SealedRecord, 'connectorKey' | 'values' | 'holdsUnsealed'> {
  return {
    connectorKey,
    values: [...parts.flatMap(({ config }) => Object.values(config)), ...notes],
    holdsUnsealed: () => parts.some((part) => unsealedIn(app, connectorKey, part).length > 0),
  }
}

function inRegistry(app: App, cluster: ClusterRuntime, name: string): SealedRecord[] {
  const { registry, signer } = cluster
  const [connectorKey, row] = [{ cluster: cluster.name, name }, registry.get(name)]
  const common = { kind: 'connectors', signedBy: row?.signedBy, stands: () => registry.get(name) === row } as const
  const marks = marksOf(cluster.stored(name))
  if (row?.kind === 'tombstone' && !row.outside) {
    const resealed = (): Message[] => [tombstoneMessage(registry.topic, signer, name, row)]
    return [{ ...common, ...contentOf(app, connectorKey, []), kind: 'deleted', resealed }]
  }
  if (row?.kind === 'outside') {
    const part = { config: row.config, marks }
    const resealed = (): Message[] => {
      const value = JSON.stringify(resealAll(app, connectorKey, part))
      const patchbay = restoredHeader(signer, name, value, { revision: row.revision }, row.at)
      return [{ topic: registry.topic, key: name, value, headers: { patchbay } }]
    }
    return [{ ...common, ...contentOf(app, connectorKey, [part]), resealed }]
  }
  if (row?.kind !== 'record') return []
  const { record, adopts } = row
  const part = { config: record.config, marks }
  const resealed = (): Message[] => {
    const same = { ...record, config: resealAll(app, connectorKey, part), changedAt: row.at }
    const adoption = adopts && { ...adopts, fingerprint: app.keyring.reseal(connectorKey, null, adopts.fingerprint) }
    return [recordMessage(registry.topic, signer, name, same, adoption)]
  }
  return [{ ...common, ...contentOf(app, connectorKey, [part], adopts && [adopts.fingerprint]), resealed }]
}

function inControl(app: App, key: string, row: ControlRow): SealedRecord[] {
  if (row.kind !== 'removed' && row.kind !== 'request') return []
  const { cluster, name } = row.kind === 'removed' ? splitKey(key) : row.value
  const stored = app.clusters.get(cluster)?.stored(name)
  if (!stored) return []
  const { keyring, control } = app
  const [connectorKey, today] = [{ cluster, name }, marksOf(stored)]
  const stands = (): boolean => control.get(key) === row
  const message = (value: object): Message[] => [{ topic: control.topic, key, value: JSON.stringify(value) }]
  const partOf = ({ config, markedSecret }: Revision): Part => ({ config, marks: allMarks(markedSecret, today) })
  const partsOf = (record: Revision | null): Part[] => (record ? [partOf(record)] : [])
  const copy = (record: Revision | null): Revision | null =>
    record && { ...record, config: resealAll(app, connectorKey, partOf(record)) }

  if (row.kind === 'removed') {
    const { record } = row.value
    const resealed = (): Message[] => message({ ...row.value, record: copy(record) })
    return [{ kind: 'deleted', ...contentOf(app, connectorKey, partsOf(record)), stands, resealed }]
  }
  const request = row.value
  const proposal =
    request.kind === 'save' ? { config: request.config, marks: proposalMarks(request, today) } : undefined
  const offsets = request.kind === 'offsets' ? request.offsets : undefined
  const resealed = (): Message[] =>
    message({
      ...request,
      base: copy(request.base),
      config: proposal && resealAll(app, connectorKey, proposal),
      offsets: offsets && keyring.reseal(connectorKey, null, offsets),
    })
  const parts = [...partsOf(request.base), ...(proposal ? [proposal] : [])]
  return [{ kind: 'requests', ...contentOf(app, connectorKey, parts, offsets ? [offsets] : []), stands, resealed }]
}

/** A deletion is one thing to the admin, though it has a tombstone and an order. */
function joinDeletions(records: SealedRecord[]): SealedRecord[] {
  const joined = new Map<unknown, SealedRecord>()
  for (const record of records) {
    const id = record.kind === 'deleted' ? `${record.connectorKey.cluster}/${record.connectorKey.name}` : record
    const other = joined.get(id)
    if (!other) joined.set(id, record)
    else {
      const stands = (): boolean => other.stands() && record.stands()
      const resealed = (): Message[] => [...other.resealed(), ...record.resealed()]
      joined.set(id, { ...record, signedBy: other.signedBy, stands, resealed })
    }
  }
  return [...joined.values()]
}

export function sealedRecords(app: App): SealedRecord[] {
  const live = [...app.clusters.values()].flatMap((cluster) =>
    [...cluster.registry.entries()].flatMap(([name]) => inRegistry(app, cluster, name)),
  )
  const controlled = [...app.control.entries()].flatMap(([key, row]) => inControl(app, key, row))
  return joinDeletions([...live, ...controlled])
}
