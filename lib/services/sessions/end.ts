import { eventMessage } from '@/lib/adapters/records/history'
import { signInKey } from '@/lib/adapters/records/sessions'
import { Problem } from '@/lib/base/problem'
import { counted } from '@/lib/base/text'
import type { Ended } from '@/lib/contract/schemas/signed-in'
import { requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { countOf } from './list'
import { notePerson } from './table'

/** Ends all of one person's sessions and personal tokens, in one commit with the event that says so. */
export async function endSessions(app: App, caller: Caller, person: { id: string; comment?: string }): Promise<Ended> {
  requireAdmin(caller)
  const { table } = app.sessions
  return table.update((tx) => {
    const found = table.signIns().filter(([, { identity }]) => identity.id === person.id)
    const identity = found[0]?.[1].identity
    if (!identity) throw new Problem('not-found', `Nobody with the id "${person.id}" is signed in.`)
    for (const [id] of found) tx.put(signInKey(id), null)
    notePerson(tx, identity.id, identity.groups, 'admin')

    const ended = countOf(found.map(([, signIn]) => signIn))
    const what = `${identity.name}: ${counted(ended.sessions, 'session')} and ${counted(ended.tokens, 'personal token')}`
    const comment = [what, person.comment].filter(Boolean).join('\n')
    tx.add(eventMessage(app.topics.history, { cluster: '', name: '', action: 'end-sessions', actor: caller, comment }))
    return ended
  })
}
