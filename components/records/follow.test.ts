import { expect, test } from 'vitest'
import type { RecordsPage, RecordView } from '@/lib/contract/schemas/records'
import { KEPT_RECORDS, shownOf, withNewer } from './follow'

function page(from: number, to: number): RecordsPage {
  const items = Array.from({ length: to - from }, (_, index) => ({ offset: to - 1 - index }) as RecordView)
  return { items, older: `before ${from}`, newer: `from ${to}`, caughtUp: true, topics: [], notes: [] }
}

test('newer records go on top, and an empty answer moves only the cursor', () => {
  const shown = withNewer(withNewer(shownOf(page(0, 2)), page(2, 4)), page(5, 5))
  expect(shown.items.map(({ offset }) => offset)).toEqual([3, 2, 1, 0])
  expect(shown).toMatchObject({ older: 'before 0', newer: 'from 5' })
})

test('a long follow keeps a bounded list, and Older goes on from its last record', () => {
  let shown = shownOf(page(0, 30))
  for (let from = 30; from < 3000; from += 30) shown = withNewer(shown, page(from, from + 30))
  expect(shown.items.length).toBeLessThan(KEPT_RECORDS + 30)
  expect([shown.items[0]!.offset, shown.older]).toEqual([2999, `before ${shown.items.at(-1)!.offset}`])
})
