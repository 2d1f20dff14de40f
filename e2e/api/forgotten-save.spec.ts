import { plantForgotten } from '@/e2e/store/hanging-transaction'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { writerId } from '@/lib/adapters/records/topics'

test('a save that Kafka left open for good is aborted in every topic, by a process that it keeps from starting', async ({
  deploy,
  stack,
  kcat,
}) => {
  const patchbay = await deploy({ start: false })
  const { registry, history } = patchbay.topics
  const [before, forgotten, after] = ['before', 'forgotten', 'after'].map(unique)
  const config = timerConfig('payments.ticks')
  const save = async (name: string) => (await patchbay.api('engineer').put(name, { config })).status
  const first = await patchbay.start({ only: 'web' })
  expect(await save(before)).toBe(201)
  await first.stop()

  const message = { key: forgotten, value: JSON.stringify(config) }
  await plantForgotten(stack.brokers, writerId(patchbay.topicPrefix), [registry, history], message)
  const second = await patchbay.start({ only: 'web' })
  expect(second.logs()).toContain('An open transaction blocks the topic')
  expect(await save(after)).toBe(201)

  const keys = async (topic: string, isolation?: string) => (await kcat.read(topic, isolation)).map(({ key }) => key)
  expect(await keys(registry, 'read_uncommitted')).toEqual([before, forgotten, after])
  expect(await keys(registry)).toEqual([before, after])
  await expect.poll(() => keys(history)).toEqual([before, after].map((name) => expect.stringContaining(name)))
})
