import { backOff } from '@/prisma-free-state/backoff'
import { isStoreError, unavailable } from '@/prisma-free-state/errors'
import { AdminClient } from '@/prisma-free-state/kafkajs/admin-client'
import { isDenial } from '@/prisma-free-state/kafkajs/errors'
import { Session } from '@/prisma-free-state/kafkajs/session'
import type { StoreOptions } from '@/prisma-free-state/options'

const ADMIN_MS = 12_000
/** Enough tries for a few seconds, in which a new topic's metadata reaches every broker. */
const DESCRIBE_TRIES = 16
/** A listener that expects another protocol gives no reason. */
const HUNG_UP = /Closed connection|ECONNRESET|before secure TLS connection|current SASL state/

export function withAdmin<Result>(
  options: StoreOptions,
  signal: AbortSignal,
  failure: string,
  work: (admin: AdminClient, session: Session) => Promise<Result>,
): Promise<Result> {
  return withSession(options, signal, failure, async (session) => work(await AdminClient.connect(session), session))
}

/** Gives the work connections of its own and a deadline. `failure` opens the message of any error from Kafka. */
export async function withSession<Result>(
  options: StoreOptions,
  signal: AbortSignal,
  failure: string,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted()
  const session = new Session(options)
  const close = (): void => session.close()
  signal.addEventListener('abort', close)
  try {
    return await session.run(() => work(session), ADMIN_MS)
  } catch (error) {
    if (isStoreError(error)) throw error
    const refusal = unavailable(`${failure} (${options.brokers.join(', ')})`, error)
    if (HUNG_UP.test(refusal.message))
      refusal.message += '. If the broker is up, check that tls and sasl fit its listener'
    throw refusal
  } finally {
    signal.removeEventListener('abort', close)
    close()
  }
}

/** Asks again while a new topic, or a new leader, may still be unknown to some broker. */
export async function retryWhileSettling<Result>(
  session: Session,
  signal: AbortSignal,
  ask: () => Promise<Result>,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await ask()
    } catch (error) {
      if (isStoreError(error) || isDenial(error) || tries === DESCRIBE_TRIES || session.failure) throw error
      await backOff(tries, signal)
    }
  }
}
