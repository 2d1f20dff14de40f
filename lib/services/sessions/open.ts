import { setTimeout as sleep } from 'node:timers/promises'
import type { Keyring } from '@/lib/adapters/records/keyring'
import { PERSON_PREFIX, personKey, sessionCodec, type SessionContent } from '@/lib/adapters/records/sessions'
import { writerId } from '@/lib/adapters/records/topics'
import type { Runtime } from '@/lib/adapters/runtime'
import { Rechecker } from '@/lib/services/jobs/recheck-sessions'
import { Sessions } from './sessions'
import { SessionTable } from './table'

const TURN_MS = 5000
const SWEEP_AT_ONCE = 1000
/** A table that Kafka answers hears from it far more often than this. */
const SILENCE_MS = 15_000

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
  await table.update((draft) => {
    for (const [key, content] of changes().slice(0, SWEEP_AT_ONCE)) draft.put(key, content)
  })
}

export interface OpenSessions {
  sessions: Sessions
  /** Resolves after `signal` has aborted, once the last answers of the provider are stored. */
  stopped: Promise<void>
}

/** Replays the sessions topic, and keeps it up to date. `authors` gives those whose requests may yet be approved. */
export async function openSessions(
  { settings, store, keyring, topics, log }: Runtime,
  authors: () => string[],
  signal: AbortSignal,
): Promise<OpenSessions> {
  const codec = sessionCodec(topics.sessions, keyring, settings.auth.oidc.issuer)
  const rows = store.table(topics.sessions, codec.decode)
  // A writer of its own, so that people can sign in while a registry is blocked. It shares the fence and its ACL.
  const transactionalId = settings.kafka.transactions ? writerId(settings.kafka.topicPrefix) : null
  const table = new SessionTable(rows, store.writer({ transactionalId, guards: [rows] }), codec)
  await rows.whenReady()
  const sessions = new Sessions(table, settings, log)
  const rechecker = new Rechecker(table, settings, log)
  const turnMs = Math.min(TURN_MS, settings.auth.session.recheckSeconds * 100)

  /** Each chore has its own turns, so that a provider that hangs holds up no other. */
  async function repeat(chore: () => Promise<void>): Promise<void> {
    while (!signal.aborted) {
      if (Date.now() - rows.lastContact > SILENCE_MS) rechecker.wasCutOff()
      else await chore().catch((error) => log.debug({ reason: String(error) }, 'sessions were not brought up to date'))
      // Uneven turns keep replicas from going for the same lease.
      await sleep(turnMs * (0.5 + Math.random()), undefined, { signal }).catch(() => undefined)
    }
  }
  void repeat(() => sessions.retryEnds().then(() => cleanUpSessions(table, keyring, authors)))
  return { sessions, stopped: repeat(() => rechecker.run(signal)) }
}
