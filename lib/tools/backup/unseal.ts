import { decodeControl, removedKey } from '@/lib/adapters/records/control'
import { appliedRecord, declare, isHeld } from '@/lib/adapters/records/declared'
import type { Keyring } from '@/lib/adapters/records/keyring'
import { registryDecoder } from '@/lib/adapters/records/registry'
import type { Stored } from '@/lib/adapters/records/replay'
import type { Revision } from '@/lib/adapters/records/revision'
import { claimKey, decodeStatus, splitKey } from '@/lib/adapters/records/status'
import { some } from '@/lib/base/text'
import type { Config, RunState } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { toRecord, toRegistryRecord } from './entries'
import type { BackupRecord, Head } from './format'
import { missingKeys } from './warnings'

export interface Unsealed extends ConnectorKey {
  team: string | null
  state: RunState
  /**
   * `held` is an outside write that waits for an admin. `claim` is what the worker last applied, where the registry
   * has nothing that it would apply: an orphan, or the config before a held or frozen record.
   */
  source: 'registry' | 'outside' | 'held' | 'claim'
  config: Config
}

export interface Unsealing {
  connectors: Unsealed[]
  failures: (ConnectorKey & { reason: string })[]
}

/** Pure. Every connector that was meant to exist is among the connectors or the failures. */
export function unsealEntries(
  { clusters }: Pick<Head, 'clusters'>,
  entries: BackupRecord[],
  keyring: Keyring,
): Unsealing {
  const { connectors, failures }: Unsealing = { connectors: [], failures: [] }
  const byKey = (topic: BackupRecord['topic'], cluster?: string): Map<string, BackupRecord> =>
    new Map(entries.filter((each) => each.topic === topic && each.cluster === cluster).map((each) => [each.key, each]))
  const [status, control] = [byKey('status'), byKey('control')]

  function stored({ cluster, name }: ConnectorKey, entry: BackupRecord | undefined): Stored {
    const [claimed, ordered] = [status.get(claimKey(cluster, name)), control.get(removedKey(cluster, name))]
    const claim = claimed && decodeStatus(toRecord(claimed, keyring))
    const order = ordered && decodeControl(toRecord(ordered, keyring))
    const row = entry && registryDecoder({ cluster, keyring })(toRegistryRecord(entry, keyring))
    return {
      row,
      removed: order?.kind === 'removed' ? order.value : undefined,
      claim: claim?.kind === 'claim' ? claim.value : undefined,
      // A record of our own says all that is needed without its claim.
      unreadableClaim: claim?.kind === 'unreadable' && row?.kind !== 'record',
    }
  }

  function fail(connectorKey: ConnectorKey, reason: string, values: unknown[]): void {
    const lacking = missingKeys(values, keyring)
    const why = lacking.length > 0 ? `It needs the key with the id ${some(lacking)}, which was not given.` : reason
    failures.push({ ...connectorKey, reason: why })
  }

  function open(
    connectorKey: ConnectorKey,
    { team, state, config: sealed }: Revision,
    source: Unsealed['source'],
  ): void {
    const { config, reason } = keyring.openConfig(connectorKey, sealed)
    if (config) connectors.push({ ...connectorKey, team, state, source, config })
    else if (failures.at(-1)?.name !== connectorKey.name || failures.at(-1)?.cluster !== connectorKey.cluster)
      fail(connectorKey, reason, Object.values(sealed))
  }

  for (const { name: cluster, review } of clusters) {
    const registry = byKey('registry', cluster)
    const claimed = [...status.keys()].filter((key) => key.startsWith(claimKey(cluster, '')))
    for (const name of [...new Set([...registry.keys(), ...claimed.map((key) => splitKey(key).name)])].sort()) {
      const [connectorKey, entry] = [{ cluster, name }, registry.get(name)]
      const found = stored(connectorKey, entry)
      const declared = declare(connectorKey, found, keyring)
      const held = isHeld(declared, found.claim, review)

      if (declared.kind === 'frozen')
        fail(connectorKey, declared.reason, [entry?.content, ...Object.values(declared.record?.config ?? {})])
      if (declared.kind === 'live')
        open(connectorKey, declared.record, held ? 'held' : declared.outside ? 'outside' : 'registry')
      const settled = !held && (declared.kind === 'live' || (declared.kind === 'absent' && declared.order))
      if (!settled && found.claim) open(connectorKey, appliedRecord(found.claim), 'claim')
    }
  }
  return { connectors, failures }
}
