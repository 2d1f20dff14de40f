import { sessionCodec } from '@/lib/adapters/records/sessions'
import { transactionalIdOf } from '@/lib/adapters/records/topics'
import type { Runtime } from '@/lib/adapters/runtime'
import { pause } from '@/lib/base/time'
import { cleanUpSessions } from '@/lib/services/jobs/clean-up-sessions'
import { Rechecker } from '@/lib/services/jobs/recheck-sessions'
import { Sessions } from './sessions'
import { SessionTable } from './table'

const TURN_MS = 5000
/** A table that Kafka answers hears from it far more often than this. */
const SILENCE_MS = 15_000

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
  const writer = store.writer({ transactionalId: transactionalIdOf(settings), guards: [rows] })
  const table = new SessionTable(rows, writer, codec)
  await rows.whenReady()
  const sessions = new Sessions(table, settings, log)
  const rechecker = new Rechecker(table, settings, log)
  const turnMs = Math.min(TURN_MS, settings.auth.session.recheckSeconds * 100)

  /** Each job has its own loop, so that a provider that hangs holds up no other job. */
  async function repeat(job: () => Promise<void>): Promise<void> {
    while (!signal.aborted) {
      if (Date.now() - rows.lastContact > SILENCE_MS) rechecker.wasCutOff()
      else await job().catch((error) => log.debug({ reason: String(error) }, 'sessions were not brought up to date'))
      // Random pauses keep replicas from going for the same lease.
      await pause(turnMs * (0.5 + Math.random()), signal)
    }
  }
  void repeat(() => sessions.retryEnds().then(() => cleanUpSessions(table, keyring, authors)))
  return { sessions, stopped: repeat(() => rechecker.run(signal)) }
}
