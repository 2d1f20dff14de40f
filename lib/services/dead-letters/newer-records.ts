import type { DeadLetterEntry } from '@/lib/adapters/dead-letters/entry'
import { groupBy } from '@/lib/base/group-by'
import { counted, figure, some } from '@/lib/base/text'
import { pagesOf } from '@/prisma-free-state/browse/pages'
import { isStoreError } from '@/prisma-free-state/errors'
import type { RecordBrowser, TopicRecord } from '@/prisma-free-state/types'

const SCAN_MS = 5000
const KEY_BYTES = { maxFieldBytes: 1024 }

const keyOf = ({ key, keySize }: TopicRecord): string | undefined =>
  key ? `${keySize} ${key.toString('base64')}` : undefined

/** The dead letters that a later record of their partition shares a key with. `whole` is false if not all were compared. */
async function findSuperseded(
  browser: RecordBrowser,
  topic: string,
  entries: DeadLetterEntry[],
): Promise<{ found: DeadLetterEntry[]; whole: boolean }> {
  const deadline = Date.now() + SCAN_MS
  const [keys, found] = [new Map<DeadLetterEntry, string>(), new Set<DeadLetterEntry>()]
  const result = (whole: boolean) => ({ found: [...found], whole })
  try {
    for (const [partition, own] of groupBy(entries, (entry) => entry.partition)) {
      const byOffset = new Map(own.map((entry) => [entry.offset, entry]))
      const range = { topic, partition, from: Math.min(...byOffset.keys()), to: Math.max(...byOffset.keys()) + 1 }
      for await (const page of pagesOf(browser, range, KEY_BYTES))
        for (const record of page)
          if (byOffset.has(record.offset) && record.key) keys.set(byOffset.get(record.offset)!, keyOf(record)!)
    }
    for (const own of groupBy([...keys.keys()], ({ origin }) => `${origin!.topic}/${origin!.partition}`).values()) {
      const byKey = groupBy(own, (entry) => keys.get(entry))
      const range = { ...own[0]!.origin!, from: Math.min(...own.map(({ origin }) => origin!.offset)) + 1 }
      // A newer record that is resent too follows the older one, as it should.
      const resent = new Set(own.map(({ origin }) => origin!.offset))
      for await (const page of pagesOf(browser, range, KEY_BYTES)) {
        for (const record of page.filter(({ offset }) => !resent.has(offset)))
          for (const entry of byKey.get(keyOf(record)) ?? []) if (entry.origin!.offset < record.offset) found.add(entry)
        if (Date.now() > deadline) return result(false)
      }
    }
    return result(true)
  } catch (error) {
    if (!isStoreError(error)) throw error
    return result(false)
  }
}

/** A resent record arrives after the newer ones, so a destination that keeps one value for a key goes back to the old one. */
export async function warnOfNewerRecords(
  browser: RecordBrowser,
  topic: string,
  entries: DeadLetterEntry[],
): Promise<string[]> {
  const { found, whole } = await findSuperseded(browser, topic, entries)
  const places = some(
    found.map(({ origin }) => `${origin!.topic}/${origin!.partition}@${origin!.offset}`),
    5,
  )
  const subject =
    entries.length === 1 ? 'This dead letter' : `${figure(found.length)} of ${counted(entries.length, 'dead letter')}`
  return [
    ...(found.length > 0
      ? [
          `${subject} ${found.length === 1 ? 'has' : 'have'} a newer record with the same key, which a resend may overwrite: ${places}.`,
        ]
      : []),
    ...(whole ? [] : ['Not every newer record could be read, so others may have the same key as a dead letter.']),
  ]
}
