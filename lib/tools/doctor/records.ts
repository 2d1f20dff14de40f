import { acceptedKey, decodeControl, type ControlRow } from '@/lib/adapters/records/control'
import type { Keyring } from '@/lib/adapters/records/keyring'
import { configIn, registryDecoder, type RegistryRow } from '@/lib/adapters/records/registry'
import { isUnverified, signIfUnsigned, type Signer } from '@/lib/adapters/records/signature'
import { decodeStatus, splitKey, type Claim, type StatusRow } from '@/lib/adapters/records/status'
import { counted } from '@/lib/base/text'
import type { Config } from '@/lib/domain/connector/config'
import type { Decode } from '@/prisma-free-state'
import { findingsFor, clipped, few, type Finding } from './finding'

/** The rows of the state topics. Unlike the product's tables, these keep a mark for what they cannot read. */

const UNREADABLE = { kind: 'unreadable' } as const
export type ControlRows = Map<string, ControlRow | typeof UNREADABLE>
export type StatusRows = Map<string, StatusRow>
export type RegistryRows = Map<string, RegistryRow & { unverified?: boolean }>

const marking =
  <Row>(decode: Decode<Row>, kinds: string[]): Decode<Row | typeof UNREADABLE> =>
  (record) =>
    decode(record) ?? (record.value && kinds.includes(splitKey(record.key).kind) ? UNREADABLE : undefined)

export const DECODERS = {
  /** Until a registry is `migrated`, a header without a signature is trusted, since the next start will sign it. */
  registry:
    (signer: Signer, migrated: boolean): Decode<RegistryRow & { unverified: boolean }> =>
    (read) => {
      const record = migrated ? read : signIfUnsigned(signer, read)
      return { ...registryDecoder(signer)(record)!, unverified: isUnverified(signer, record) }
    },
  status: marking(decodeStatus, ['claim', 'seen', 'activity', 'worker', 'notified']),
  control: marking(decodeControl, ['removed', 'accepted', 'request', 'dealt-with']),
}

/** What the topics say of one Connect cluster. */
export interface ClusterRecords {
  /** As stored, with secrets sealed. */
  configs: Map<string, Config>
  claims: Map<string, Claim>
  accepted: string | undefined
}

function configsIn(registry: RegistryRows): Map<string, Config> {
  const configs = new Map<string, Config>()
  for (const [name, row] of registry) {
    const config = configIn(row)
    if (config) configs.set(name, config)
  }
  return configs
}

export function claimsIn(status: StatusRows, cluster: string): Map<string, Claim> {
  const claims = new Map<string, Claim>()
  for (const [key, row] of status) {
    const connectorKey = splitKey(key)
    if (row.kind === 'claim' && connectorKey.cluster === cluster) claims.set(connectorKey.name, row.value)
  }
  return claims
}

export function recordsOf(
  cluster: string,
  registry: RegistryRows,
  status: StatusRows,
  control: ControlRows,
): ClusterRecords {
  const accepted = control.get(acceptedKey(cluster))
  return {
    configs: configsIn(registry),
    claims: claimsIn(status, cluster),
    accepted: accepted?.kind === 'accepted' ? accepted.value.kafkaClusterId : undefined,
  }
}

export function checkRegistry(topic: string, cluster: string, rows: RegistryRows, keyring: Keyring): Finding[] {
  const unreadable = [...rows].flatMap(([name, row]) => (row.kind === 'unreadable' ? { name, ...row } : []))
  const closed = [...configsIn(rows)].flatMap(([name, config]) =>
    keyring.openConfig({ cluster, name }, config).config ? [] : name,
  )
  const unverified = [...rows].flatMap(([name, row]) => (row.unverified || row.missingKey ? name : []))
  const missingKeys = [...new Set([...rows.values()].flatMap(({ missingKey }) => missingKey ?? []))]
  const signing = findingsFor('signed', `Topic ${topic}`)
  const reading = findingsFor('unreadable', `Topic ${topic}`)
  const sealing = findingsFor('sealed', `Topic ${topic}`)
  const [first] = unreadable
  return [
    first
      ? reading.warning(
          `${counted(unreadable.length, 'record')} cannot be read: ${few(unreadable.map(({ name }) => name))}. ` +
            `${unreadable.length > 1 ? 'The first: ' : ''}${clipped(first.reason)}`,
          {
            risk: 'Those names are frozen: their connectors are left as they are, and follow no change.',
            cure: unreadable.some(({ newer }) => newer)
              ? 'Upgrade Patchbay: a newer release wrote to this topic.'
              : 'Save a valid config under each name, or delete it.',
            command: `patchbay list --cluster ${cluster} --sync frozen`,
          },
        )
      : reading.ok('Every current record can be read.'),
    closed.length > 0
      ? sealing.danger(`The secrets of ${counted(closed.length, 'connector')} do not open: ${few(closed)}.`, {
          risk: 'Those names are frozen, and without their key the secrets are lost.',
          cure: 'Put the key that sealed them back into keys. If it is gone, or a value was copied from another connector, enter the secrets again.',
          command: `patchbay list --cluster ${cluster} --sync frozen`,
        })
      : sealing.ok("Every sealed secret opens with the settings' keys."),
    unverified.length > 0
      ? signing.warning(
          `The header of ${counted(unverified.length, 'record')} has no valid signature: ${few(unverified)}.` +
            (missingKeys.length > 0 ? ` The settings lack the key with the id ${few(missingKeys)}.` : ''),
          {
            risk: 'They count as outside writes: their team, state and author are ignored, and under review they wait for an admin.',
            cure: 'If keys is wrong, or a key was retired too early, put that key back, and reseal before you retire it. Otherwise someone copied or made these records: check each, and save or discard it.',
          },
        )
      : signing.ok("Every record's header is signed with the settings' keys, or there is none."),
  ]
}

/** For the status and control topics. */
export function checkRows(topic: string, rows: StatusRows | ControlRows, keyring: Keyring): Finding[] {
  const { ok, warning } = findingsFor('unreadable', `Topic ${topic}`)
  const all = [...rows]
  const unreadable = all.flatMap(([key, row]) => (row.kind === 'unreadable' ? key : []))
  const closed = all.flatMap(([key, row]) => {
    if (row.kind !== 'request' && row.kind !== 'removed') return []
    const ids = JSON.stringify(row.value).matchAll(/"patchbay:sealed:1:([0-9a-f]{8}):/g)
    return [...ids].some(([, id]) => !keyring.keyIds.includes(id!)) ? key : []
  })
  const findings = [
    unreadable.length > 0
      ? warning(`${counted(unreadable.length, 'record')} cannot be read: ${few(unreadable)}.`, {
          risk: 'An unreadable claim freezes its connector. Any other such record is ignored, be it a request or an order to delete.',
          cure: 'Upgrade Patchbay if a newer release wrote them. Otherwise produce a tombstone for each key, and deny others this topic.',
        })
      : ok('Every current record can be read.'),
  ]
  if (closed.length === 0) return findings
  const summary = `The settings lack the key that sealed ${counted(closed.length, 'record')}: ${few(closed)}.`
  return [
    ...findings,
    findingsFor('sealed', `Topic ${topic}`).warning(summary, {
      risk: 'Those requests cannot be approved, and those deleted connectors come back without their secrets.',
      cure: 'Put the key back into keys, and reseal on the Secrets page before you remove it.',
    }),
  ]
}
