import { setTimeout as sleep } from 'node:timers/promises'
import { PERSON_PREFIX, sessionCodec } from '@/lib/records/sessions'
import { sessionsSpec, writerId } from '@/lib/records/topics'
import type { Runtime } from '@/lib/runtime'
import { Rechecker } from './recheck'
import { Sessions } from './sessions'
import { SessionTable } from './table'

const TURN_MS = 5000
const SWEEP_AT_ONCE = 1000
/** A table that Kafka answers hears from it far more often than this. */
const SILENCE_MS = 15_000

/** Removes sign-ins that have ended, and people who have neither a sign-in nor a request. */
export async function sweep(table: SessionTable, authors: () => string[]): Promise<void> {
  function expired(): string[] {
    const needed = new Set([...table.signIns().map(([, { identity }]) => identity.id), ...authors()])
    return [...table.rows.entries()]
      .filter(([key, { endsAt = Infinity, content }]) =>
        // A person whom this replica cannot read may be needed by one that has a newer key.
        content?.kind === 'person' ? !needed.has(key.slice(PERSON_PREFIX.length)) : endsAt <= Date.now(),
      )
      .map(([key]) => key)
  }
  if (expired().length === 0) return
  await table.update((draft) => {
    for (const key of expired().slice(0, SWEEP_AT_ONCE)) draft.put(key, null)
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
  await store.ensureTopics([sessionsSpec(settings)])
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
  void repeat(() => sessions.retryEnds().then(() => sweep(table, authors)))
  return { sessions, stopped: repeat(() => rechecker.run(signal)) }
}
