import { expect, test } from 'vitest'
import { Outbox } from './outbox'

const change = (event: string) => ({ event, connector: 'orders', team: null, summary: '' })

function open() {
  const topic = { down: false, writes: [] as unknown[] }
  const outbox = new Outbox(
    async (records) => {
      if (topic.down) throw new Error('unavailable')
      topic.writes.push(...records)
    },
    { warn() {} },
  )
  return { topic, outbox }
}

test('a record is written on change only, again after a failed write, and dropped when it says nothing', async () => {
  const { topic, outbox } = open()
  outbox.update('healthy', [], [])
  outbox.update('a', ['failed'], [])
  topic.down = true
  await expect(outbox.save()).rejects.toThrow()
  topic.down = false
  for (const standing of [['failed'], ['failed'], []]) {
    outbox.update('a', standing, [])
    await outbox.save()
  }
  expect(topic.writes).toEqual([
    ['a', { format: 1, standing: ['failed'], pending: [] }],
    ['a', undefined],
  ])
})

test("a refused message holds up its own subject's later ones, and nobody else's", () => {
  const { outbox } = open()
  outbox.update('a', [], [change('failed'), change('recovered')])
  outbox.update('b', [], [change('drifted')])
  expect([1, 2, 3].map(() => outbox.next()?.notice.event)).toEqual(['failed', 'drifted', 'failed'])
})
