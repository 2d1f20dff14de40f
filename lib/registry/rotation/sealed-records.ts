import type { Config } from '@/lib/connector/config'
import { Problem } from '@/lib/connector/problem'
import type { ControlRow } from '@/lib/records/control'
import { keyIdOf, type Keyring } from '@/lib/records/keyring'
import { recordMessage, tombstoneMessage } from '@/lib/records/registry'
import type { Revision } from '@/lib/records/revision'
import { splitKey } from '@/lib/records/status'
import type { App, Place } from '@/lib/registry/app'
import type { ClusterRuntime } from '@/lib/runtime'
import type { Message } from '@/prisma-free-state/types'

/** A record that may need a key: for its sealed values, or for its header's signature. */
export interface SealedRecord {
  kind: 'connectors' | 'deleted' | 'requests'
  place: Place
  /** The values that may be sealed. */
  values: string[]
  /** The id of the key that signed it. */
  signedBy?: string
  /** Whether the table still holds this very record. */
  stands(): boolean
  /** The same record under the current key. Missing for an outside write, which rewriting would vouch for. */
  resealed?: () => Message[]
}

export const keyIdsIn = (values: (string | undefined)[]): Set<string> =>
  new Set(values.flatMap((value) => keyIdOf(value ?? '') ?? []))

export const keysNeededBy = ({ values, signedBy }: SealedRecord): Set<string> =>
  new Set([...keyIdsIn(values), ...(signedBy ? [signedBy] : [])])

const valuesOf = (...configs: (Config | undefined)[]): string[] => configs.flatMap((each) => Object.values(each ?? {}))

function resealAll(keyring: Keyring, place: Place, config: Config): Config {
  const { reason } = keyring.openConfig(place, config)
  if (reason) throw new Problem('conflict', reason)
  return keyring.resealConfig(place, config)
}

function inRegistry(
  { keyring }: App,
  { name: cluster, registry, signer }: ClusterRuntime,
  name: string,
): SealedRecord[] {
  const row = registry.get(name)
  const stands = (): boolean => registry.get(name) === row
  const common = { kind: 'connectors', place: { cluster, name }, signedBy: row?.signedBy, stands } as const
  if (row?.kind === 'tombstone' && !row.outside) {
    const resealed = (): Message[] => [tombstoneMessage(registry.topic, signer, name, row)]
    return [{ ...common, kind: 'deleted', values: [], resealed }]
  }
  if (row?.kind === 'outside') return [{ ...common, values: valuesOf(row.config) }]
  if (row?.kind !== 'record') return []
  const { record, adopts } = row
  const resealed = (): Message[] => {
    const same = { ...record, config: resealAll(keyring, common.place, record.config), changedAt: row.at }
    const adoption = adopts && { ...adopts, fingerprint: keyring.reseal(common.place, null, adopts.fingerprint) }
    return [recordMessage(registry.topic, signer, name, same, adoption)]
  }
  return [{ ...common, values: [...valuesOf(record.config), ...(adopts ? [adopts.fingerprint] : [])], resealed }]
}

function inControl({ keyring, control }: App, key: string, row: ControlRow): SealedRecord[] {
  const stands = (): boolean => control.get(key) === row
  const message = (value: object): Message[] => [{ topic: control.topic, key, value: JSON.stringify(value) }]
  const copy = (place: Place, record: Revision | null): Revision | null =>
    record && { ...record, config: resealAll(keyring, place, record.config) }

  if (row.kind === 'removed') {
    const { cluster, name } = splitKey(key)
    const [place, { record }] = [{ cluster, name }, row.value]
    const resealed = (): Message[] => message({ ...row.value, record: copy(place, record) })
    return [{ kind: 'deleted', place, values: valuesOf(record?.config), stands, resealed }]
  }
  if (row.kind !== 'request') return []
  const request = row.value
  const place = { cluster: request.cluster, name: request.name }
  if (request.kind === 'offsets') {
    const resealed = (): Message[] =>
      message({ ...request, base: copy(place, request.base), offsets: keyring.reseal(place, null, request.offsets) })
    return [{ kind: 'requests', place, values: [request.offsets, ...valuesOf(request.base?.config)], stands, resealed }]
  }
  const config = request.kind === 'save' ? request.config : undefined
  const resealed = (): Message[] =>
    message({ ...request, base: copy(place, request.base), config: config && resealAll(keyring, place, config) })
  return [{ kind: 'requests', place, values: valuesOf(config, request.base?.config), stands, resealed }]
}

/** A deletion is one thing to the admin, though it has a tombstone and an order. */
function joinDeletions(records: SealedRecord[]): SealedRecord[] {
  const joined = new Map<unknown, SealedRecord>()
  for (const record of records) {
    const id = record.kind === 'deleted' ? `${record.place.cluster}/${record.place.name}` : record
    const other = joined.get(id)
    joined.set(
      id,
      !other
        ? record
        : {
            ...record,
            signedBy: other.signedBy,
            stands: () => other.stands() && record.stands(),
            resealed: () => [...other.resealed!(), ...record.resealed!()],
          },
    )
  }
  return [...joined.values()]
}

export function sealedRecords(app: App): SealedRecord[] {
  const live = [...app.clusters.values()].flatMap((cluster) =>
    [...cluster.registry.entries()].flatMap(([name]) => inRegistry(app, cluster, name)),
  )
  const controlled = [...app.control.entries()].flatMap(([key, row]) => inControl(app, key, row))
  return joinDeletions([...live, ...controlled.filter(({ place }) => app.clusters.has(place.cluster))])
}
