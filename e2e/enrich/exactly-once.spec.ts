import { setTimeout as sleep } from 'node:timers/promises'
import type { Enricher } from '@/e2e/support/enricher'
import { COMPACT, expect, OFTEN, test } from './fixtures'

const PARTITIONS = 4
const USERS = 20
const FLOW_PAUSE_MS = 100

const holds = (enricher: Enricher, count: number) =>
  expect.poll(() => enricher.samples('lag'), OFTEN).toHaveLength(count)

test('a lost commit answer, a second instance, a freeze and a kill neither lose nor repeat a log', async ({
  names,
  topics,
  kcat,
  enrich,
  wire,
}) => {
  const { input, table, output, deadLetter } = names
  await Promise.all([topics.create(input, {}, PARTITIONS), topics.create(table, COMPACT, 3)])
  await kcat.produceAll(
    table,
    Array.from({ length: USERS }, (_, id) => [String(id), { id }]),
  )

  let [written, flowing] = [0, true]
  const logOf = (n: number): [string, unknown] => [`key-${n}`, n % 10 ? { n, user: { id: n % USERS } } : `bad ${n}`]
  const flow = (async () => {
    for (; flowing; await sleep(FLOW_PAUSE_MS))
      await kcat.produceAll(
        input,
        Array.from({ length: 50 }, () => logOf(written++)),
      )
  })()
  async function advances(enricher: Enricher) {
    const before = await enricher.metric('records_total')
    await expect.poll(() => enricher.metric('records_total'), OFTEN).toBeGreaterThan(before)
  }

  let survivor: Enricher
  try {
    const frozen = await enrich({ brokers: wire.brokers })
    await advances(frozen)
    ;(await wire.hold('EndTxn', 'answer')).lose()
    await expect.poll(() => frozen.metric('restarts_total'), OFTEN).toBeGreaterThan(0)

    // Its records and offsets are stored, and its commit arrives only after another process has taken the partition.
    const lateCommit = await wire.hold('EndTxn', 'request')
    frozen.signal('SIGSTOP')
    survivor = await enrich()
    await holds(survivor, PARTITIONS)
    await advances(survivor)
    lateCommit.pass()
    frozen.signal('SIGCONT')
    await holds(survivor, PARTITIONS / 2)
    await holds(frozen, PARTITIONS / 2)
    await Promise.all([advances(frozen), advances(survivor)])

    await wire.hold('EndTxn', 'request')
    frozen.signal('SIGKILL')
    await holds(survivor, PARTITIONS)
    await advances(survivor)
    await survivor.stop()
    expect(await survivor.exited).toBe(0)
    survivor = await enrich()
  } finally {
    flowing = false
    await flow
  }

  async function read(topic: string, isolation = 'read_committed') {
    const settings = ['-X', `isolation.level=${isolation}`, '-X', 'fetch.wait.max.ms=10']
    const lines = (await kcat.run(['-C', '-t', topic, '-e', '-q', '-f', '%p %k %T %s\n', ...settings])).split('\n')
    return lines.filter(Boolean).sort((a, b) => parseInt(a) - parseInt(b))
  }
  const logs = await read(input)
  expect(logs).toHaveLength(written)
  const good = logs.filter((line) => !line.includes('bad'))
  const enriched = good.map((line) => line.replace(/(\{"id":\d+\})\}$/, '$1,"profile":$1}'))
  await expect.poll(async () => (await read(output)).length, OFTEN).toBeGreaterThanOrEqual(enriched.length)
  expect(await read(output)).toEqual(enriched)
  await expect.poll(() => read(deadLetter), OFTEN).toEqual(logs.filter((line) => line.includes('bad')))
  expect((await read(output, 'read_uncommitted')).length).toBeGreaterThan(enriched.length)
})

test('an offset that is still being committed is waited for, and its logs are not repeated', async ({
  names,
  topics,
  kcat,
  enrich,
  outsider,
  wire,
}) => {
  const { input, table, output } = names
  await Promise.all([topics.create(input), topics.create(table, COMPACT)])
  await kcat.produceAll(
    input,
    ['a', 'b', 'c', 'd'].map((key) => [key, {}]),
  )
  // Stands in for the last holder, whose commit the group's coordinator has yet to apply.
  const predecessor = await outsider()
  await predecessor.moveOffset(output, input, 2)

  await enrich({ brokers: wire.brokers, args: ['--group', output] })
  await expect.poll(() => wire.count('OffsetFetch'), OFTEN).toBeGreaterThan(20)
  await predecessor.commit()
  await expect.poll(async () => (await kcat.read(output)).map(({ key }) => key), OFTEN).toEqual(['c', 'd'])
})

test('a process that is cut off reports no partition, and all of them once it is back', async ({
  names,
  topics,
  enrich,
  wire,
}) => {
  await Promise.all([topics.create(names.input, {}, PARTITIONS), topics.create(names.table, COMPACT)])
  const enricher = await enrich({ brokers: wire.brokers })
  await holds(enricher, PARTITIONS)
  // Its lanes then fail, and lose their partitions while they wait to try again.
  wire.cut()
  await holds(enricher, 0)
  wire.restore()
  await holds(enricher, PARTITIONS)
})

test('says what retention has deleted, and goes on in an output with fewer partitions', async ({
  names,
  topics,
  kcat,
  enrich,
}) => {
  const { input, table, output } = names
  await Promise.all([topics.create(input, {}, 2), topics.create(table, COMPACT), topics.create(output)])
  await kcat.produceAll(
    input,
    ['a', 'b', 'c', 'd'].map((key) => [key, {}]),
    { args: ['-p', '1'] },
  )
  await topics.withAdmin(async (admin) => {
    await admin.setOffsets({ groupId: output, topic: input, partitions: [{ partition: 1, offset: '1' }] })
    await admin.deleteTopicRecords({ topic: input, partitions: [{ partition: 1, offset: '3' }] })
  })
  const enricher = await enrich({ args: ['--group', output] })
  await expect.poll(async () => (await kcat.read(output)).map(({ key }) => key), OFTEN).toEqual(['d'])
  expect(enricher.logs()).toContain('up to 2 records were deleted unread')
  expect(enricher.logs()).toContain('Input partition P goes to P modulo 1')
})
