import { isConnectError } from '@/lib/adapters/connect/errors'
import type { NewEvent } from '@/lib/adapters/records/history'
import { Problem } from '@/lib/base/problem'
import type { App } from '@/lib/services/app'

/**
 * Waits for a call that the web makes to Connect itself, and puts it into history. A call that got no answer may have
 * happened, so it is recorded too. `result` completes a sentence about the connector, such as "was restarted".
 */
export async function recordCall(
  app: App,
  call: Promise<void>,
  result: string,
  eventOf: (confirmed: boolean) => NewEvent,
): Promise<void> {
  const failure = await call.catch((error: unknown) => {
    if (!isConnectError(error)) throw error
    if (error.code === 'absent' || error.code === 'rejected') throw new Problem('conflict', error.message)
    return error
  })
  const event = eventOf(!failure)
  const recorded = await app.history.append(event).then(
    () => true,
    () => false,
  )
  if (failure) throw new Problem('unavailable', `${failure.message} The ${event.action} may or may not happen.`)
  if (!recorded)
    throw new Problem('unavailable', `"${event.name}" ${result}, but Kafka did not confirm its history event.`)
}
