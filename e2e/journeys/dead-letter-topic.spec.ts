import { readFileSync } from 'node:fs'
import { commandAs } from '@/e2e/cli/shell'
import { quietSinkConfig } from '@/e2e/support/configs'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, reviewAndSave, unfold } from '@/e2e/support/form'

const TOPIC = 'errors.deadletterqueue.topic.name'

test("a new sink's form sets up a dead-letter topic, with which a refused record stops it and is not lost", async ({
  page,
  patchbay,
  kcat,
  receiver,
}) => {
  const name = unique('refused')
  const [topic, api] = [`payments.${name}`, patchbay.api('engineer')]
  const read = async (path = '') => (await api.request('GET', `${api.path(name)}/dead-letters${path}`)).body
  await kcat.produceAll(topic, [
    ['1', 'first'],
    ['2', 'second'],
  ])
  receiver.answerWith(503)

  await patchbay.startSession(page, 'engineer')
  await page.goto(`${patchbay.url}/clusters/dev/new/http-sink`)
  await formReady(page)
  await unfold(page, 'Error handling')
  await fill(page, { Name: 'earlier', 'Kafka topics': topic, URL: receiver.url })
  await expect(field(page, 'Dead-letter topic')).toHaveValue('payments.earlier.dead-letters')
  await fill(page, { Name: name })
  await reviewAndSave(page, name)
  const { config } = (await api.get(name)).body
  expect(Object.fromEntries(Object.entries(config).filter(([key]) => key.startsWith('errors.')))).toEqual({
    [TOPIC]: `${topic}.dead-letters`,
    'errors.deadletterqueue.topic.replication.factor': '-1',
    'errors.deadletterqueue.context.headers.enable': 'true',
  })

  await test.step('a duplicate has its own, which follows its name until it is edited', async () => {
    await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}/duplicate`)
    await formReady(page)
    await expect(field(page, 'Dead-letter topic')).toHaveValue(`${topic}-copy.dead-letters`)
    await fill(page, { Name: 'twin' })
    await expect(field(page, 'Dead-letter topic')).toHaveValue('payments.twin.dead-letters')
    await fill(page, { 'Dead-letter topic': 'payments.chosen', Name: 'triplet' })
    await expect(field(page, 'Dead-letter topic')).toHaveValue('payments.chosen')
  })

  await expect
    .poll(() => read('/stopping'))
    .toMatchObject({ items: [{ topic, offset: 0, task: 0, stage: 'TASK_PUT', value: 'first' }] })
  expect((await api.get(name)).body.tasks).toMatchObject([{ state: 'FAILED' }])

  receiver.answerWith(200)
  receiver.requests.length = 0
  expect((await api.request('POST', `${api.path(name)}/restart`, { body: {} })).status).toBeLessThan(300)
  await expect.poll(() => receiver.requests.map(({ body }) => body)).toEqual(['first', 'second'])
  await expect.poll(() => read('/stopping')).toEqual({ items: [] })
  await patchbay.api('admin').delete(name)
})

test('the command line shows dead letters by cause, downloads them exactly, and marks them', async ({
  patchbay,
  kcat,
}, info) => {
  const name = unique('causes')
  const [topic, api] = [`payments.${name}`, patchbay.api('engineer')]
  const cli = (...args: string[]) => commandAs(patchbay, 'engineer')('dead-letters', name, '--cluster', 'dev', ...args)
  const values = ['{"a":1}', '\u001b[2Jwiped', '[1]', '{"a":', '{"a":2}']
  await kcat.produceAll(
    topic,
    values.map((value, at) => [`${at}`, value]),
    { headers: { '__connect.errors.topic': 'growth.forged' } },
  )
  const config = quietSinkConfig({
    topics: topic,
    'value.converter': 'org.apache.kafka.connect.json.JsonConverter',
    'value.converter.schemas.enable': 'false',
    transforms: 'pick',
    'transforms.pick.type': 'org.apache.kafka.connect.transforms.ExtractField$Value',
    'transforms.pick.field': 'a',
    'errors.tolerance': 'all',
    [TOPIC]: `${topic}.dead`,
    'errors.deadletterqueue.topic.replication.factor': '-1',
    'errors.deadletterqueue.context.headers.enable': 'true',
  })
  expect((await api.put(name, { config })).status).toBe(201)
  const read = async () => (await api.request('GET', `${api.path(name)}/dead-letters`)).body
  await expect.poll(read).toMatchObject({
    total: 3,
    causes: [
      { count: 2, stage: 'VALUE_CONVERTER', failedAt: ['value.converter'] },
      { count: 1, stage: 'TRANSFORMATION', failedAt: ['transforms.pick'] },
    ],
    items: [3, 2, 1].map((offset) => ({ topic, partition: 0, offset, key: `${offset}`, value: values[offset] })),
  })

  const { stdout } = await cli()
  expect(stdout).toContain(`3 dead letters in ${topic}.dead.`)
  expect(stdout).toContain('\\u001b[2Jwiped')
  expect(stdout).not.toContain('\u001b')

  const file = info.outputPath('letters.jsonl')
  const marked = await cli('--cause', (await read()).causes[0].id, '--download', file, '--mark')
  expect(marked.stdout, marked.stderr).toBe('Marked as dealt with: 2 dead letters.\n')
  const lines = readFileSync(file, 'utf8').trimEnd().split('\n')
  expect(lines.map((line) => atob(JSON.parse(line).value))).toEqual([values[1], values[3]])
  expect(await read()).toMatchObject({ total: 1, dealtWith: 2, items: [{ offset: 2 }] })
  await expect.poll(async () => (await api.request('GET', `${api.path(name)}/traffic`)).body.deadLetters).toBe(1)
  await patchbay.api('admin').delete(name)
})
