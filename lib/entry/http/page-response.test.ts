import { expect, test } from 'vitest'
import { pageResponse } from './page-response'

test.each([0, 1, 3])('a page of %i connectors is the same text as its plain JSON, each time', async (total) => {
  const items = Array.from({ length: total }, (_, index) => ({ name: `é"${index}`, config: { a: '😀\ud800' } }))
  const page = { items, total, next: null, counts: { team: { a: total } } }
  for (const response of [pageResponse(page), pageResponse(page)])
    expect(await response.text()).toBe(JSON.stringify(page))
})
