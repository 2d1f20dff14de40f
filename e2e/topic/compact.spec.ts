import { compactTopic, type CompactHooks } from '@/lib/tools/topic/compact'
import { requireMigratable } from '@/lib/tools/topic/guards'
import type { Store } from '@/prisma-free-state'
import { expect, test } from './fixtures'

const AGREE: CompactHooks = { show() {}, async confirm() {} }

test("a migration keeps the latest value of every key, and the topic's other settings", async ({
  deploy,
  open,
  topics,
  kcat,
  produce,
  compact,
}) => {
  const patchbay = await deploy({ start: false })
  const topic = `${patchbay.topicPrefix}.legacy`
  const others = { 'max.message.bytes': '2000000', 'compression.type': 'gzip' }
  await open().createTopic(topic, { partitions: 1, configs: { ...others, 'retention.ms': '86400000' } })
  const records = Array.from({ length: 300 }, (_, at) => ({ key: `key-${at % 100}`, value: `value-${at}` }))
  await produce(topic, ...records, { key: 'key-7', value: null })
  const latest = await kcat.table(topic)

  await patchbay.configure((settings) => (settings.clusters.dev.topic = topic))
  const args = ['topic', 'compact', topic, '--segment-ms', '3600000', '--min-cleanable-dirty-ratio', '0']
  const [serve, unasked] = await Promise.all([patchbay.cli('serve', '--only', 'worker'), patchbay.cli(...args)])
  const cure = `patchbay topic compact ${topic} --config ${patchbay.settingsFile}`
  expect(serve).toMatchObject({ code: 1, stderr: expect.stringContaining(cure) })
  expect(unasked).toMatchObject({ code: 1, stderr: expect.stringMatching(/without a key[^]*Pass --yes/) })
  expect(unasked.stdout).toMatch(/retention\.ms +86400000 +-1\n[^]*remove: 201 superseded records/)
  expect(await topics.overrides(topic)).toEqual({ ...others, 'retention.ms': '86400000' })

  expect(await patchbay.cli(...args, '--yes')).toMatchObject({ code: 0 })
  expect(await topics.overrides(topic)).toEqual({
    ...others,
    'cleanup.policy': 'compact',
    'retention.ms': '-1',
    'segment.ms': '3600000',
    'min.cleanable.dirty.ratio': '0.0',
  })
  expect(await patchbay.cli(...args)).toMatchObject({ code: 0, stdout: expect.stringContaining('Nothing to change') })

  await compact(topic)
  expect(await kcat.table(topic)).toEqual(latest)
  expect((await kcat.read(topic)).filter(({ key }) => key?.startsWith('key-'))).toHaveLength(99)
})

test('inspect counts committed records by the bytes of their keys, and compact refuses what it would harm', async ({
  deploy,
  open,
  topics,
  produce,
  outsider,
}) => {
  const patchbay = await deploy({ start: false })
  const [topic, missing] = [`${patchbay.topicPrefix}.users`, `${patchbay.topicPrefix}.missing`]
  const store = open()
  await store.createTopic(topic, { partitions: 3 })
  await produce(
    topic,
    { partition: 0, key: 'ann', value: '1' },
    { partition: 0, key: 'ann', value: '2' },
    { partition: 0, key: 'bob', value: '1' },
    { partition: 0, key: 'bob', value: null },
    { partition: 1, key: Buffer.from([0xff]), value: '1' },
    { partition: 1, key: Buffer.from([0xfe]), value: '1' },
    { partition: 2, key: Buffer.from([0xfe]), value: '2' },
    { partition: 2, key: null, value: 'no key' },
  )
  const aborted = await outsider()
  await aborted.send(topic, 'never', 'committed')
  await aborted.abort()

  const { stdout } = await patchbay.cli('topic', 'inspect', topic, '--json')
  expect(JSON.parse(stdout)).toMatchObject({
    records: 8,
    keys: 4,
    liveKeys: 3,
    superseded: 2,
    tombstones: 1,
    keyless: 1,
    scattered: { keys: 1, examples: [{ key: '0xfe', partitions: [1, 2] }] },
    kept: { values: 4, tombstones: 1 },
    blocked: [],
  })

  expect(await patchbay.cli('topic', 'compact', topic, '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/1 key is in several partitions[^]*1 record without a key/),
  })
  const migratable = (name: string) => requireMigratable(store, patchbay.settings, name)
  await expect(migratable('__consumer_offsets')).rejects.toThrow(/internal/)
  await expect(migratable(patchbay.topics.history)).rejects.toThrow(/Patchbay's history/)
  await expect(migratable(missing)).rejects.toThrow(/There is no topic/)
  await expect(compactTopic(store, await migratable(topic), { 'segment.ms': '0' }, AGREE)).rejects.toThrow(
    /Kafka refuses segment\.ms=0 .*at least 1/,
  )
  expect(await topics.overrides(topic)).toEqual({})
  expect(await topics.list()).not.toContain(missing)
})

test('a record without a key stops the change, however late it comes', async ({ open, topic, topics, produce }) => {
  const store = open()
  const [asked, late] = [`${topic}.asked`, `${topic}.late`]
  for (const name of [asked, late]) await store.createTopic(name, { partitions: 1 })
  const keyless = async (name: string) => void (await produce(name, { value: 'no key' }))

  const duringQuestion = compactTopic(
    store,
    (await store.describeTopic(asked))!,
    {},
    { ...AGREE, confirm: () => keyless(asked) },
  )
  await expect(duringQuestion).rejects.toMatchObject({ code: 'keyless' })
  expect(await topics.overrides(asked)).toEqual({})

  const overtaken: Store = {
    ...store,
    async configureTopic(name, configs) {
      if (configs['cleanup.policy'] === 'compact') await keyless(name)
      await store.configureTopic(name, configs)
    },
  }
  await expect(compactTopic(overtaken, (await store.describeTopic(late))!, {}, AGREE)).rejects.toThrow(/delete again/)
  await expect.poll(() => topics.overrides(late)).toEqual({ 'cleanup.policy': 'delete', 'retention.ms': '-1' })
})

test('a transaction that opens during the change leaves it unverified', async ({ open, topic, outsider }) => {
  const [store, name, undecided] = [open(), `${topic}.racing`, await outsider()]
  await store.createTopic(name, { partitions: 1 })
  const overtaken: Store = {
    ...store,
    configureTopic: (...args) => undecided.send(name, 'hidden', '1').then(() => store.configureTopic(...args)),
  }
  await expect(compactTopic(overtaken, (await store.describeTopic(name))!, {}, AGREE)).rejects.toMatchObject({
    code: 'unverified',
    message: expect.stringContaining('a transaction is open'),
  })
  await undecided.abort()
})

test('a setting that the broker lacks is named and skipped', async ({ open, topic, topics }) => {
  const store = open()
  // Kafka has every setting that the command offers, so this one stands in for a service that does not.
  const tuning = { 'segment.ms': '3600000', 'segment.moons': '1' }
  const warnings: string[] = []
  const hooks: CompactHooks = { ...AGREE, show: (plan) => warnings.push(...plan.warnings) }
  await compactTopic(store, (await store.describeTopic(topic))!, tuning, hooks)
  expect(warnings).toEqual([expect.stringMatching(/segment\.moons.*skipped/)])
  expect(await topics.overrides(topic)).toMatchObject({ 'segment.ms': '3600000' })
})

test('neither an open transaction nor an outage makes it wait for ever', async ({
  open,
  topic,
  produce,
  outsider,
  kafkaProxy,
}) => {
  const store = open()
  await produce(topic, { key: 'seen', value: '1' })
  const undecided = await outsider()
  await undecided.send(topic, 'hidden', '1')
  const found = (await store.describeTopic(topic))!
  expect(found.partitions).toMatchObject([{ start: 0, lastStable: 1, highWatermark: 2 }])

  const cutOff = open({ brokers: kafkaProxy.brokers })
  const handler = { reset: () => kafkaProxy.cut(), record() {} }
  await Promise.all([
    expect(store.inspectTopic(topic)).resolves.toMatchObject({ records: 1, blocked: [{ offset: 1, unread: 1 }] }),
    expect(compactTopic(store, found, { 'segment.ms': '60000' }, AGREE)).rejects.toMatchObject({ code: 'undecided' }),
    expect(cutOff.scanTopic(topic, handler, { patienceMs: 1000 })).rejects.toMatchObject({ code: 'unavailable' }),
  ])
  await undecided.abort()
})
