import { expect, type Started } from '@/e2e/interop/kamelet-worker'

/** What a URI would change, for a field of one line. */
export const AWKWARD = 'a+b 5% %41 c&d=e ?f #g é'

/** More than Kafka takes in one record. */
export const TOO_LARGE = 'x'.repeat(1_500_000)

/**
 * Feeds a source before a pause, during it, and around a restart, and expects every item in Kafka. `add` makes an
 * item at the far end, and `read` gives the topic's items. Repeats are allowed.
 */
export async function expectNoLoss(source: Started, add: (item: string) => unknown, read: () => Promise<unknown[]>) {
  const items: string[] = []
  const feed = (stage: string) => {
    for (let count = 0; count < 15; count++) {
      items.push(`${stage} ${count}`)
      add(items.at(-1)!)
    }
  }
  feed('before the pause')
  await expect.poll(read).toContain(items[0])
  feed('into the pause')
  await source.pause()
  feed('during the pause')
  await source.resume()
  feed('into the restart')
  await source.restart()
  feed('after the restart')
  const missing = async () => read().then((found) => items.filter((item) => !found.includes(item)))
  await expect.poll(missing, { timeout: 60_000 }).toEqual([])
}
