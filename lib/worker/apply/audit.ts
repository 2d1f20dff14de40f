import { createHash } from 'node:crypto'
import { revisionOf } from '@/lib/adapters/records/declared'
import { eventMessage } from '@/lib/adapters/records/history'
import type { RegistryRow } from '@/lib/adapters/records/registry'
import { checkedRow } from '@/lib/adapters/records/replay'
import { FORMAT } from '@/lib/adapters/records/revision'
import { seenOf, type Seen } from '@/lib/adapters/records/status'
import type { ReconcileContext } from '@/lib/worker/reconcile-context'
import { sealRecord } from './redact'

const UNSEEN = { format: FORMAT, sync: 'pending', health: 'unknown', exists: false } as const

/** Tells one record that the web did not write from any other. */
function outsideId(row: RegistryRow | undefined): string | undefined {
  if (!row || row.kind === 'record') return undefined
  if (row.kind === 'tombstone') return row.outside ? row.id : undefined
  return `${row.revision}-${row.at}`
}

/** A tombstone outlives its name's seen record, so it is audited only while the seen record shows an earlier record. */
const hadRecord = (seen: Seen | undefined): boolean => !!seen && (seen.revision !== null || seen.audited !== undefined)

/**
 * Puts an outside write or tombstone into history, and notes in the seen record that it is there. Resolves to whether
 * it wrote. A crash between the two repeats the event, with the same id.
 */
export async function audit({ leader, name, facts, statusWriter }: ReconcileContext): Promise<boolean> {
  const { runtime, cluster } = leader
  const { declared, claim } = facts
  const audited = outsideId(checkedRow(cluster.stored(name)))
  const seen = seenOf(runtime.status, cluster.name, name)
  if (!audited || seen?.audited === audited) return false
  if (declared.kind === 'absent' && !claim && !hadRecord(seen)) return false

  const after = declared.kind === 'absent' ? undefined : declared.record
  const event = eventMessage(runtime.topics.history, {
    id: createHash('sha256').update(`${cluster.name}/${name}/${audited}`).digest('hex').slice(0, 20),
    cluster: cluster.name,
    name,
    action: declared.kind === 'absent' ? 'outside-delete' : 'outside-write',
    actor: null,
    unverified: true,
    comment: declared.kind === 'frozen' ? declared.reason : undefined,
    before: claim?.record ?? null,
    after: after ? await sealRecord(leader, name, after) : null,
  })
  await leader.send([event])
  await statusWriter.writeSeen({ ...(seen ?? { ...UNSEEN, revision: revisionOf(declared), tasks: [] }), audited })
  return true
}
