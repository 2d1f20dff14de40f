import { setTimeout as sleep } from 'node:timers/promises'
import { VALIDATION_TIMEOUT_MS } from '@/lib/contract/schemas/validation'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectClient } from './client'
import { isConnectError, type ConnectError } from './errors'
import type { ValidatedKey } from './schemas'

const PROBE = { afterMs: 2000, timeoutMs: 6000 }

export type ValidationOutcome =
  | { keys: ValidatedKey[] }
  /** `slow`: Connect answered other calls meanwhile, so it is the validation that did not end. */
  | { error: ConnectError; slow: boolean }

/** Waits for a validation as long as Connect does, unless Connect answers nothing at all. */
export async function awaitValidation(
  connect: Pick<ConnectClient, 'validate' | 'root'>,
  config: Config,
  probe = PROBE,
): Promise<ValidationOutcome> {
  const ended = new AbortController()
  const { signal } = ended
  let slow = false
  // A Connect that hangs looks like a slow validation, until it is asked something else.
  sleep(probe.afterMs, undefined, { signal })
    .then(() => connect.root({ signal, timeoutMs: probe.timeoutMs }))
    .then(
      () => (slow = true),
      () => ended.abort(),
    )
  try {
    return { keys: await connect.validate(config, { signal, timeoutMs: VALIDATION_TIMEOUT_MS }) }
  } catch (error) {
    if (!isConnectError(error)) throw error
    return { error, slow: slow || /^Request timed out/.test(error.detail) }
  } finally {
    ended.abort()
  }
}
