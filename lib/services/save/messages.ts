import { randomId, type Revision } from '@/lib/adapters/records/revision'
import type { Caller } from '@/lib/domain/access/caller'
import type { RunState } from '@/lib/domain/connector/config'
import { allMarks } from '@/lib/domain/secrets/marks'
import type { App } from '@/lib/services/app'
import { sealed, type Current, type EventNotes } from '@/lib/services/write/commit'
import { orderWithdrawal, revisionMessages } from '@/lib/services/write/registry-messages'
import type { Message } from '@/prisma-free-state/types'
import type { PreparedSave } from './prepare'

function nextRevision(
  app: App,
  caller: Caller,
  current: Current,
  prepared: PreparedSave,
  state: RunState,
  restores?: Revision,
): Revision {
  const { connectorKey, cluster, declared, record } = current
  const id = randomId()
  const previous = record ?? cluster.stored(connectorKey.name).claim?.record
  // A mark outlasts its key, so that the key is secret when it comes back.
  const markedSecret = allMarks(prepared.markedSecret, restores?.markedSecret)
  const reusable = record && record.author !== null && !prepared.configChanged
  return {
    revision: id,
    config: reusable
      ? sealed(app, current, record, markedSecret).config
      : app.keyring.sealConfig(connectorKey, prepared.after, prepared.secretKeys),
    markedSecret: markedSecret.length > 0 ? markedSecret : undefined,
    team: prepared.team,
    state,
    // Only a new stateRevision lifts a pause made directly in Connect, so an edit keeps the old one.
    stateRevision: declared.kind !== 'absent' && previous?.state === state ? previous.stateRevision : id,
    author: caller.name,
    autoRestart: (declared.kind === 'absent' ? restores : previous)?.autoRestart,
    quiet: (declared.kind === 'absent' ? restores : previous)?.quiet,
  }
}

/** A new revision with its event, for a save that has passed every check and needs no further review. */
export function saveMessages(
  app: App,
  caller: Caller,
  current: Current,
  prepared: PreparedSave,
  state: RunState,
  notes: EventNotes,
  restores?: Revision,
): { revision: Revision; messages: Message[] } {
  const revision = nextRevision(app, caller, current, prepared, state, restores)
  const messages = revisionMessages(app, caller, current, { ...notes, after: revision })
  return { revision, messages: [...messages, ...orderWithdrawal(app, current)] }
}
