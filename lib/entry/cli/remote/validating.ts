import { CONNECT_WAITS_SECONDS } from '@/lib/contract/schemas/validation'
import { progress } from '@/lib/entry/cli/terminal'

/** For a call that validates configs: Connect's own wait, with room for a batch's queue and for the write. */
export const VALIDATING_TIMEOUT_MS = 240_000
const PROGRESS_MS = 5000

/** Says what a call is waiting for, once it takes long. */
export async function validating<Result>(call: Promise<Result>): Promise<Result> {
  const start = performance.now()
  const timer = setInterval(() => {
    const seconds = Math.round((performance.now() - start) / 1000)
    progress(`Waiting for Kafka Connect to validate (${seconds} s). It can take ${CONNECT_WAITS_SECONDS} s.`)
  }, PROGRESS_MS)
  return call.finally(() => clearInterval(timer))
}
