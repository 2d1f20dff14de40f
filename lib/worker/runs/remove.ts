import { isConnectError } from '@/lib/adapters/connect/errors'
import type { RunCalls } from './context'

/** A task that is slow to stop keeps its consumer group for at most five minutes. */
const OFFSETS_MS = 6 * 60_000
const RETRY_MS = 500

/** Connect keeps a deleted connector's offsets for ever, and removes them only while it is there, and stopped. */
async function removeOffsets(calls: RunCalls): Promise<void> {
  const { connect, names, leader } = calls
  const removed = await calls.until(
    async () => {
      try {
        leader.assertLeading()
        await connect.resetOffsets(names.connector)
        return true
      } catch (error) {
        if (!isConnectError(error, 'retry') && !isConnectError(error, 'rejected')) throw error
        return (await connect.offsets(names.connector, calls.options())).length === 0 && !/not empty/.test(error.detail)
      }
    },
    OFFSETS_MS,
    RETRY_MS,
  )
  if (!removed)
    leader.log.warn({ connector: names.connector }, "Kafka Connect does not remove a temporary run's offsets")
}

/** Removes whatever a run has made. The topics go last, since a running task would have the broker create them again. */
export async function removeRun(calls: RunCalls): Promise<void> {
  const { connect, names, store } = calls
  try {
    await calls.stop(names.connector)
    await removeOffsets(calls)
    await connect.delete(names.connector, calls.options())
  } catch (error) {
    if (!isConnectError(error, 'absent')) throw error
  }
  const reader = store.offsetReader()
  const states = await reader.describe([names.input, names.output]).finally(() => reader.stop())
  for (const { topic, state } of states.values())
    if (state === 'present' || state === 'unknown') await store.deleteTopic(topic)
}
