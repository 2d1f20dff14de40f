import { createHmac } from 'node:crypto'
import type { OffsetPlan } from '@/lib/adapters/records/offsets'
import { naturalOrder } from '@/lib/base/text'
import { mapInTurns } from '@/lib/base/time'
import { refusalsFor } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { Change } from '@/lib/domain/connector/diff'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { canonical, sinkOffset, type Offset, type OffsetKind } from '@/lib/domain/offsets/offsets'
import { scrubJson } from '@/lib/domain/secrets/scrub-offsets'
import { clusterOf, type App } from '@/lib/services/app'
import { knownSecrets } from '@/lib/services/secrets/known-secrets'

/** Keyed, so that nobody can test guesses of a scrubbed secret against it. */
const digest = (app: App, text: string): string =>
  createHmac('sha256', app.keyring.secretsFor('offsets')[0]!).update(text).digest('hex').slice(0, 24)

export const partitionId = (app: App, partition: string): string => digest(app, canonical(partition))

export async function versionOf(app: App, offsets: Offset[]): Promise<string> {
  const texts = await mapInTurns(offsets, ({ partition, offset }) => canonical(partition) + canonical(offset))
  return digest(app, String(texts.sort()))
}

export function viewRefusal(
  app: App,
  caller: Caller,
  { cluster, team }: { cluster: string; team: string | null },
  kind: OffsetKind,
): string | null {
  const refusal = kind === 'source' && refusalsFor(caller, clusterOf(app, cluster).rights, team).traces
  return refusal ? `A source's offsets can hold secrets. ${refusal}` : null
}

export const scrubbed = ({ partition, offset }: Offset, secrets: string[]): Offset => ({
  partition: scrubJson(partition, secrets),
  offset: offset && scrubJson(offset, secrets),
})

export const byPartition = async (offsets: Offset[]): Promise<Map<string, Offset>> =>
  new Map(await mapInTurns(offsets, (each) => [canonical(each.partition), each] as const))

/** A row for each partition that a plan changes, and with `all` for those that it leaves too. */
export async function planRows(app: App, connectorKey: ConnectorKey, plan: OffsetPlan, all = false): Promise<Change[]> {
  const secrets = plan.kind === 'source' ? await knownSecrets(app, connectorKey) : []
  const before = await byPartition(plan.before)
  const after = new Map([...(all ? before : []), ...(await byPartition(plan.changes))])

  function words(entry: Offset): Offset {
    const sink = plan.kind === 'sink' && sinkOffset(entry)
    if (sink) return { partition: `${sink.topic}, partition ${sink.partition}`, offset: sink.offset }
    const shown = scrubbed(entry, secrets)
    // Two partitions may differ only in what is hidden.
    const tag = shown.partition === entry.partition ? '' : ` #${partitionId(app, entry.partition).slice(0, 6)}`
    return { ...shown, partition: shown.partition + tag }
  }
  const rows = await mapInTurns(after, ([id, entry]) => {
    const [was, { partition, offset }] = [before.get(id), words(entry)]
    return { key: partition, before: was ? words(was).offset : null, after: offset }
  })
  return rows.sort((a, b) => naturalOrder(a.key, b.key))
}
