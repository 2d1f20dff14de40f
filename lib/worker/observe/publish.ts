import { isDeepStrictEqual } from 'node:util'
import type { Keyring } from '@/lib/adapters/records/keyring'
import { seenOf, type Seen } from '@/lib/adapters/records/status'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { redactorFor } from '@/lib/worker/apply/redact'
import { syncStatusOf } from '@/lib/worker/plan/sync-status'
import type { ReconcileContext } from '@/lib/worker/reconcile-context'
import { describe, type Observation } from './seen'

/** Writes a name's seen record if it has changed, and drops it once the name is gone everywhere. Resolves to the record. */
export async function publish(
  { leader, name, facts, statusWriter }: ReconcileContext,
  {
    contestedUntil,
    ...progress
  }: Pick<Observation, 'stepError' | 'settling' | 'staleStatus'> & Pick<Seen, 'contestedUntil'>,
  recorded?: Seen['recorded'],
): Promise<Seen | undefined> {
  const { runtime, cluster } = leader
  const { actual } = facts
  if (!actual) return undefined
  const previous = seenOf(runtime.status, cluster.name, name)
  const syncStatus = syncStatusOf(facts, actual)
  if (!syncStatus) {
    if (previous) await statusWriter.writeSeen(null)
    return undefined
  }

  const redactor = await redactorFor(cluster.plugins, facts)
  const seal = steadySeal(runtime.keyring, { cluster: cluster.name, name }, previous)
  const seen = {
    ...describe({ facts, actual, syncStatus, redactor, seal, previous, ...progress }),
    audited: previous?.audited,
    contestedUntil: facts.claim && (contestedUntil ?? previous?.contestedUntil),
    recorded: recorded ?? previous?.recorded,
  }
  if (!isDeepStrictEqual(JSON.parse(JSON.stringify(seen)), previous)) await statusWriter.writeSeen(seen)
  return seen
}

/** Sealing is randomised, so a text that is already published keeps its sealed form. Else every pass would write. */
function steadySeal(
  keyring: Keyring,
  connectorKey: ConnectorKey,
  previous: Seen | undefined,
): (text: string) => string {
  const notes = [previous?.note, previous?.instance?.failure, ...(previous?.tasks ?? []).map(({ failure }) => failure)]
  const known = new Map(
    notes.flatMap((note) =>
      note?.sealed && !keyring.isOutdated(note.sealed)
        ? [[keyring.openNote(connectorKey, note.sealed), note.sealed]]
        : [],
    ),
  )
  return (raw) => {
    // Cutting a text can split a surrogate pair, which would not come back as it went in.
    const text = Buffer.from(raw).toString()
    const sealed = known.get(text) ?? keyring.sealNote(connectorKey, text)
    known.set(text, sealed)
    return sealed
  }
}
