import { expect, test } from 'vitest'
import { pageResponse } from './page-response'

test.each([0, 1, 3])('a page of %i connectors is the same text as its plain JSON, each time', async (total) => {
  const items = Array.from({ length: total }, (_, index) => ({ name: `é"${index}`, config: { a: '😀\ud800' } }))
  const page = { items, total, next: null, counts: { team: { a: total } } }
  for (const perSecond of [null, 2.5]) {
    const traffic = items.map((_, index) => ({ perSecond: perSecond && perSecond * index, lastRecordAt: null }))
    const joined = items.map((item, index) => ({ ...item, traffic: traffic[index] }))
    expect(await pageResponse({ ...page, traffic }).text()).toBe(JSON.stringify({ ...page, items: joined }))
  }
})
