import { expect } from '@playwright/test'
import { kcatClient } from './kcat'
import { unique } from './names'
import { topicAdmin } from './topics'

/** A segment rolls only on a write, so `compact` writes tombstones for this key, and leaves the last few behind. */
export const FILLER_KEY = 'compaction-filler'

const EAGER_CLEANING = {
  'segment.ms': '100',
  'min.cleanable.dirty.ratio': '0',
  'min.compaction.lag.ms': '0',
  'delete.retention.ms': '100',
}

/**
 * Makes the broker's cleaner run over all that the topic holds, and puts its settings back.
 *
 * The proof is a tombstone, written last, that disappears. That takes two passes, after which older values and
 * tombstones are gone too. Transaction markers go later than their records, hence the second round.
 */
export async function compact(brokers: string[], topic: string) {
  const [topics, kcat] = [topicAdmin(brokers), kcatClient(brokers)]
  const before = await topics.overrides(topic)
  await topics.setOverrides(topic, { ...before, ...EAGER_CLEANING })
  try {
    for (const probe of [unique('compaction-probe'), unique('compaction-probe')]) {
      await kcat.tombstone(topic, probe)
      const probeRemains = async () => {
        await kcat.tombstone(topic, FILLER_KEY)
        return (await kcat.read(topic, 'read_uncommitted')).some((record) => record.key === probe)
      }
      await expect
        .poll(probeRemains, { message: `the cleaner passes over ${topic}`, intervals: [250], timeout: 90_000 })
        .toBe(false)
    }
  } finally {
    await topics.setOverrides(topic, before)
  }
}
