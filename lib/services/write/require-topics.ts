import type { Monitor } from '@/lib/adapters/runtime'
import { Problem } from '@/lib/base/problem'
import { within } from '@/lib/base/time'
import type { Writer } from '@/prisma-free-state/types'

/** A write takes milliseconds. After this long, Kafka is asked whether a topic is missing. */
const SLOW_MS = 1000

/**
 * A writer that refuses a write, with the cause, if a topic that it needs is missing. The store alone would retry until
 * its deadline, and then call the outcome unknown. `guarded` are the topics that every write reads.
 */
export function requiringTopics(
  writer: Writer,
  guarded: string[],
  monitor: Pick<Monitor, 'check' | 'isMissing'>,
): Writer {
  return {
    stop: () => writer.stop(),
    async write(write) {
      const needed = [...guarded, ...write.messages.map(({ topic }) => topic)]
      const findMissing = (): string | undefined => needed.find((topic) => monitor.isMissing(topic))
      let refusal: Problem | undefined
      async function requireTopics(): Promise<void> {
        await monitor.check()
        const topic = findMissing()
        if (!topic) return
        const cause = `Patchbay cannot save changes, because its Kafka topic ${topic} is missing.`
        throw (refusal = new Problem('unavailable', `${cause} An admin finds the cure on the System page.`))
      }
      // The topic may be back since the last round.
      if (findMissing()) await requireTopics()

      const written = writer.write({
        ...write,
        check() {
          // The store is still retrying, and must not commit what the caller was told is refused.
          if (refusal) throw refusal
          write.check()
        },
      })
      const inTime = await within(
        written.then(() => true),
        SLOW_MS,
      )
      if (!inTime) await Promise.race([written, requireTopics().then(() => written)])
    },
  }
}
