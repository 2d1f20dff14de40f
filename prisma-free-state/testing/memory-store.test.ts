import { expect, test } from 'vitest'
import { MemoryStore } from './memory-store'

function replica(store = new MemoryStore()) {
  const table = store.table('colours', ({ value }) => value?.toString())
  const create = (value: string) =>
    store.writer({ transactionalId: 'writer', guards: [table] }).write({
      locks: ['sky'],
      check: () => void (table.get('sky') && expect.unreachable('taken')),
      messages: ['colours', 'history'].map((topic) => ({ topic, key: 'sky', value })),
    })
  return { store, table, create }
}

test('a write that a rival overtakes stores nothing, even if its table lags', async () => {
  const { store, create } = replica()
  store.lagging = true
  store.beforeNextWrite(() => store.append({ topic: 'colours', key: 'sky', value: 'grey' }))
  await expect(create('blue')).rejects.toThrow('taken')
  expect(store.records('history')).toEqual([])
})

test.each([true, false])('a write that fails with committed: %s', async (committed) => {
  const { store, table, create } = replica()
  store.failNextWrite({ committed })
  await expect(create('blue')).rejects.toMatchObject({ code: 'unavailable' })
  expect(table.get('sky')).toBe(committed ? 'blue' : undefined)
})
