import { execFileSync } from 'node:child_process'
import kafkajs from 'kafkajs'
import { enrichArgs } from '@/e2e/support/enricher'
import { runCli } from '@/e2e/support/serve-process'
import { COMPACT, expect, OFTEN, test } from './fixtures'

const logOf = (id: string) => `{"user":{"id":${id}},"n":9007199254740993 }`
const joined = (id: string, profile: string) => `${logOf(id).slice(0, -1)},"profile":${profile}}`

test('joins each log with the latest user, across compaction, an update, a tombstone and a rebuild', async ({
  names,
  stack,
  topics,
  kcat,
  compact,
  enrich,
}) => {
  const { input, table, output } = names
  const ofInput = { 'retention.ms': '-1', 'max.message.bytes': '20000' }
  await Promise.all([topics.create(input, ofInput), topics.create(table, COMPACT)])
  await kcat.produceAll(table, [
    ['ada', '{"v":1}'],
    ['gone', '{}'],
    ['12345678901234567890', '{"v":1.50}'],
    ['ada', '{"v":2}'],
    ['gone', null],
  ])
  await compact(table)
  const write = (...ids: string[]) =>
    kcat.produceAll(
      input,
      ids.map((id) => ['key', logOf(id)]),
    )
  const expected: string[] = []
  async function expectNext(...values: string[]) {
    expected.push(...values)
    const read = async () =>
      (await kcat.read(output)).map(({ value, headers }) => value + (headers['patchbay.miss'] ?? ''))
    await expect.poll(read, OFTEN).toEqual(expected)
  }

  await write('"ada"', '12345678901234567890', '"gone"', 'null')
  const enricher = await enrich()
  await expectNext(
    joined('"ada"', '{"v":2}'),
    joined('12345678901234567890', '{"v":1.50}'),
    `${logOf('"gone"')}no-match`,
    `${logOf('null')}no-id`,
  )

  await kcat.produceAll(table, [
    ['ada', '{"v":3}'],
    ['12345678901234567890', null],
  ])
  await write('"ada"', '12345678901234567890')
  await expectNext(joined('"ada"', '{"v":3}'), `${logOf('12345678901234567890')}no-match`)

  for (const topic of [output, names.deadLetter])
    expect(await topics.overrides(topic)).toMatchObject({ 'cleanup.policy': 'delete', 'retention.ms': '-1' })
  const fitsOnlyCompressed = `{"user":{"id":"ada"},"padding":"${'x'.repeat(100_000)}"}`
  const producer = new kafkajs.Kafka({ brokers: stack.brokers, logLevel: kafkajs.logLevel.NOTHING }).producer()
  await producer.connect()
  const messages = [logOf('"ada"'), fitsOnlyCompressed, logOf('"ada"')].map((value) => ({ value }))
  await producer.send({ topic: input, messages, compression: kafkajs.CompressionTypes.GZIP })
  await producer.disconnect()
  await expectNext(...messages.map(({ value }) => `${value.slice(0, -1)},"profile":{"v":3}}`))

  await topics.delete(table)
  await expect.poll(enricher.isReady, OFTEN).toBe(false)
  await write('"ada"')
  await expect.poll(() => enricher.metric('lag'), OFTEN).toBe(1)
  await topics.create(table, COMPACT)
  await expectNext(`${logOf('"ada"')}no-match`)

  const metrics = () =>
    Promise.all(
      ['records_total', 'enriched_total', 'misses_total{reason="no-match"}', 'lag', 'table_ready'].map(enricher.metric),
    )
  await expect.poll(metrics, OFTEN).toEqual([10, 6, 3, 0, 1])
  await enricher.stop()
  expect(await enricher.exited).toBe(0)
  expect(enricher.logs()).not.toContain('not compact')
})

test('keeps keys, headers, timestamps and partitions, and sets bad logs aside', async ({
  names,
  stack,
  topics,
  kcat,
  enrich,
}) => {
  const { input, table, output, deadLetter } = names
  await Promise.all([
    topics.create(input, {}, 2),
    topics.create(table, {}, 3),
    topics.create(output, { 'max.message.bytes': '2000' }, 2),
  ])
  const to = (partition: number) => ({ args: ['-p', String(partition)] })
  await kcat.produceAll(
    table,
    [
      ['ada', '{"name":"old"}'],
      ['big', { name: 'x'.repeat(2000) }],
    ],
    to(2),
  )
  await kcat.produce(table, 'ada', '{"name":"Åda","secret":1}', to(0))

  /** One byte to a character, both ways. */
  const raw = (args: string[], bytes = '') =>
    execFileSync('kcat', ['-b', stack.brokers.join(), '-Z', ...args], { input: Buffer.from(bytes, 'latin1') }).toString(
      'latin1',
    )
  const envelopes = (topic: string) =>
    raw(['-C', '-t', topic, '-p', '1', '-e', '-q', '-X', 'fetch.wait.max.ms=10', '-f', '%K %k %T %h\n'])
  const headers = ['b=1', '7=é', 'null', 'b=2', 'empty='].flatMap((header) => ['-H', header])
  const many = `\xff\xfe|${logOf('"ada"')}\n`.repeat(50)
  raw(['-P', '-t', input, '-p', '1', '-K', '|', '-z', 'zstd', ...headers], `${many}${logOf('"ada"')}\n`)
  const bad = ['', '{"a":"\xff"}', 'oops', '[]', '{"profile":1}', logOf('"big"')]
  raw(
    ['-P', '-t', input, '-p', '0', '-K', '|', '-H', 'own=1'],
    [...bad, logOf('"ada"')].map((value) => `k|${value}\n`).join(''),
  )

  const enricher = await enrich({ args: ['--fields', 'name'] })
  await expect
    .poll(async () => (await kcat.read(output)).map(({ value }) => value), OFTEN)
    .toEqual(Array(52).fill(joined('"ada"', '{"name":"Åda"}')))
  expect(envelopes(output)).toBe(envelopes(input))
  expect(envelopes(output)).toMatch(/^2 \xff\xfe \d+ b=1,7=\xc3\xa9,null=NULL,b=2,empty=\n[^]*\n-1 NULL /)

  const reasons = ['null-value', 'not-utf8', 'not-json', 'not-an-object', 'field-exists', 'too-large']
  const letters = reasons.map((reason, offset) => {
    const origin = `patchbay.topic=${input},patchbay.partition=0,patchbay.offset=${offset}`
    return `0 k ${bad[offset] || 'NULL'} own=1,patchbay.reason=${reason},${origin}\n`
  })
  await expect
    .poll(() => raw(['-C', '-t', deadLetter, '-e', '-q', '-X', 'fetch.wait.max.ms=10', '-f', '%p %k %s %h\n']), OFTEN)
    .toBe(letters.join(''))
  const {
    topics: [created],
  } = await topics.withAdmin((admin) => admin.fetchTopicMetadata({ topics: [deadLetter] }))
  expect(created!.partitions).toHaveLength(2)
  expect(enricher.logs()).toMatch(/not compact\. Kafka deletes its records past retention\.ms=\d+/)
  expect(enricher.logs()).toContain('Keys are in several partitions')
})

test('names a missing or forbidden topic in one line, and creates nothing', async ({ names, stack, topics }, info) => {
  await topics.create(names.input)
  const refusal = async (change: object) => {
    const { code, stderr } = await runCli(enrichArgs(info.outputDir, stack.brokers, { ...names, ...change }))
    return `${code} ${stderr}`
  }
  expect(await Promise.all([{}, { input: `${names.input}2` }, { output: 'legacy-registry' }].map(refusal))).toEqual([
    `1 patchbay: --table ${names.table}: there is no such topic.\n`,
    `1 patchbay: --input ${names.input}2: there is no such topic.\n`,
    "1 patchbay: --output legacy-registry is one of Patchbay's own topics. Write to another.\n",
  ])
  expect(await topics.list()).not.toContain(names.output)
})

test("follows a raise of the output's size limit without a restart", async ({ names, topics, kcat, enrich }) => {
  const { input, table, output, deadLetter } = names
  const limit = (bytes: number) => ({ 'max.message.bytes': String(bytes) })
  await Promise.all([topics.create(input), topics.create(table, COMPACT), topics.create(output, limit(1000))])
  await kcat.produceAll(table, [['1', { about: 'x'.repeat(2000) }]])
  const keysIn = async (topic: string) => (await kcat.read(topic)).map(({ key }) => key)
  await enrich()
  await kcat.produceAll(input, [['before', { user: { id: 1 } }]])
  await expect.poll(() => keysIn(deadLetter), OFTEN).toEqual(['before'])

  await topics.setOverrides(output, limit(10_000))
  // A broker reports a setting a moment before its log heeds it.
  await expect(() => kcat.produce(output, 'proof', 'x'.repeat(3000))).toPass({ timeout: 45_000 })
  await kcat.produceAll(input, [['after', { user: { id: 1 } }]])
  await expect.poll(() => keysIn(output), OFTEN).toEqual(['proof', 'after'])
})
