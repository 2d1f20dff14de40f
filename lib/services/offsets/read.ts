import type { z } from 'zod'
import { isConnectError } from '@/lib/adapters/connect/errors'
import { openPlan, RETIRED_KEY, type OffsetPlan } from '@/lib/adapters/records/offsets'
import { Problem, refuseIf } from '@/lib/base/problem'
import { naturalOrder } from '@/lib/base/text'
import { iso, mapInTurns } from '@/lib/base/time'
import type { Caller } from '@/lib/domain/access/caller'
import { describeConfig } from '@/lib/domain/catalog/describe'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'
import {
  sinkOffset,
  type earlierOffsetsSchema,
  type Offset,
  type OffsetKind,
  type OffsetsView,
} from '@/lib/domain/offsets/offsets'
import { versionRefusal } from '@/lib/domain/plugins/connect-version'
import { clusterOf, type App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import { hashOf } from '@/lib/services/history/hash-set'
import { knownSecrets } from '@/lib/services/secrets/known-secrets'
import { readCurrent, requireConnector } from '@/lib/services/write/commit'
import type { CachedOffsets } from './cache'
import { NO_RANGES, readRanges } from './ranges'
import { partitionId, planRows, scrubbed, versionOf, viewRefusal } from './view'

export function readFailed(error: unknown): never {
  if (!isConnectError(error)) throw error
  throw new Problem(error.code === 'absent' || error.code === 'rejected' ? 'conflict' : 'unavailable', error.message)
}

/** The direction of an unknown class is a guess, so only what has a consumer's shape counts as a sink's. */
export const kindOf = ({ config }: Connector, offsets: Offset[]): OffsetKind =>
  describeConfig(config).direction === 'sink' && offsets.every(sinkOffset) ? 'sink' : 'source'

export async function getOffsets(app: App, caller: Caller, connectorKey: ConnectorKey): Promise<OffsetsView> {
  const cluster = clusterOf(app, connectorKey.cluster)
  const connector = requireConnector(readCurrent(app, connectorKey))
  const { connectVersion, condition } = describeCluster(app, cluster)
  refuseIf('forbidden', viewRefusal(app, caller, connector, kindOf(connector, [])))
  refuseIf('conflict', versionRefusal(connectVersion, 'view-offsets'))
  // Without an applied claim, what Connect has under this name is not the team's.
  const ours = cluster.stored(connectorKey.name).claim?.phase === 'applied' && condition !== 'halted'

  const load = async (): Promise<CachedOffsets> => {
    const [offsets, config] = await Promise.all([
      cluster.connect.offsets(connectorKey.name),
      ours ? undefined : cluster.connect.config(connectorKey.name, { patient: true }),
    ]).catch(readFailed)
    const ranges = kindOf(connector, offsets) === 'sink' ? await readRanges(app, connector, offsets) : NO_RANGES
    return { at: Date.now(), offsets, ranges, config }
  }
  const stamp = `${connector.revision} ${connector.health} ${ours}`
  const { at, offsets, ranges, config } = await app.offsets.read(connectorKey, stamp, load)
  const kind = kindOf(connector, offsets)
  const team = ours || offsets.length === 0 ? connector.team : null
  refuseIf('forbidden', viewRefusal(app, caller, { ...connectorKey, team }, kind))
  const secrets = kind === 'source' ? await knownSecrets(app, connectorKey, config) : undefined
  const rows = await mapInTurns(offsets, (each) => {
    const row = { id: partitionId(app, each.partition), ...(secrets ? scrubbed(each, secrets) : each) }
    return { row, key: sortKey(row) }
  })
  return {
    kind,
    version: await versionOf(app, offsets),
    readAt: iso(at),
    offsets: rows.sort((a, b) => naturalOrder(a.key, b.key)).map(({ row }) => row),
    ...ranges,
  }
}

function sortKey(entry: Offset): string {
  const sink = sinkOffset(entry)
  return sink ? `${sink.topic} ${sink.partition}` : entry.partition
}

/** What an event of this connector's history kept, for a caller who may see the offsets of its team at the time. */
export async function keptPlan(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  id: string,
): Promise<{ plan: OffsetPlan; at: number; team: string | null }> {
  clusterOf(app, connectorKey.cluster)
  const complete = await app.history.catchUp()
  const wanted = hashOf(id)
  const [event] = await app.history.read(app.history.log.of(connectorKey).filter(({ idHash }) => idHash === wanted))
  if (!event && !complete) throw new Problem('unavailable', 'History has not been read to its end yet.')
  if (!event?.offsets)
    throw new Problem('not-found', `The history of "${connectorKey.name}" has no offsets under "${id}".`)
  const plan = openPlan(app.keyring, connectorKey, event.offsets)
  if (!plan) throw new Problem('conflict', RETIRED_KEY)
  const team = event.team ?? null
  refuseIf('forbidden', viewRefusal(app, caller, { ...connectorKey, team }, plan.kind))
  return { plan, at: event.at, team }
}

export async function getEarlierOffsets(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  id: string,
): Promise<z.infer<typeof earlierOffsetsSchema>> {
  const { plan, at } = await keptPlan(app, caller, connectorKey, id)
  return { kind: plan.kind, at: iso(at), offsets: await planRows(app, connectorKey, plan, true) }
}
