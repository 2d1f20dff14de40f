import type { Keyring } from '@/lib/adapters/records/keyring'
import { PERSON_PREFIX, personKey, type SessionContent } from '@/lib/adapters/records/sessions'
import type { SessionTable } from '@/lib/services/sessions/table'

const AT_ONCE = 1000

/**
 * Removes sign-ins that have ended, and people who have neither a sign-in nor a request. Those who stay are moved to
 * the current key, since a request can outlast a rotation.
 */
export async function cleanUpSessions(table: SessionTable, keyring: Keyring, authors: () => string[]): Promise<void> {
  function changes(): [string, SessionContent | null][] {
    const needed = new Set([...table.signIns().map(([, { identity }]) => identity.id), ...authors()].map(personKey))
    return [...table.rows.entries()].flatMap(([key, row]): [string, SessionContent | null][] => {
      const { endsAt = Infinity, content, sealed } = row
      if (key.startsWith(PERSON_PREFIX) ? !needed.has(key) : endsAt <= Date.now()) return [[key, null]]
      return content?.kind === 'person' && keyring.isOutdated(sealed) ? [[key, content]] : []
    })
  }
  if (changes().length === 0) return
  await table.update((tx) => {
    for (const [key, content] of changes().slice(0, AT_ONCE)) tx.put(key, content)
  })
}
