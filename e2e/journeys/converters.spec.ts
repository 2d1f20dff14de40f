import { readFile } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import { violations } from '@/e2e/support/axe'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, openForEdit, press, reviewAndSave, unfold } from '@/e2e/support/form'
import { BYTES_CONVERTER, JSON_CONVERTER, STRING_CONVERTER } from '@/lib/domain/catalog/cards/common'

const sample = (page: Page) => page.getByRole('group', { name: 'What the topics hold' })
const withSchema = (payload: Record<string, string>) => ({
  schema: { type: 'struct', fields: Object.keys(payload).map((name) => ({ field: name, type: 'string' })) },
  payload,
})

test('a sink on a topic of unknown format runs at the first try', async ({ page, patchbay, kcat, connect, stack }) => {
  const name = unique('unknown')
  const topic = `payments.${name}`
  await kcat.produce(topic, 'order-1', withSchema({ order: name, card: '4111-1111' }))
  await patchbay.startSession(page, 'engineer')
  await page.goto(`${patchbay.url}/clusters/dev/new/log-sink`)
  await formReady(page)
  await fill(page, { Name: name, 'Kafka topics': topic })
  await expect(sample(page)).toContainText('Values hold JSON with schemas. Keys hold plain text.')
  await expect(sample(page)).toContainText('This sink reads values as plain text')

  // With the card's own converter, this transform would stop the task at the first record.
  await unfold(page, 'Transforms')
  await field(page, 'New transform').selectOption({ label: 'MaskField (value)' })
  await press(page, 'Add the transform')
  await expect(sample(page)).toContainText('This sink reads values as JSON with schemas')
  await fill(page, { Fields: 'card', Replacement: 'masked' })
  expect(await violations(page)).toEqual([])
  await reviewAndSave(page, name)

  const printed = async () =>
    (await readFile(stack.logs.connect, 'utf8')).split('\n').find((line) => line.includes(`order=${name}`))
  await expect.poll(printed).toContain('card=masked')
  expect(await connect.taskStates(name)).toEqual(['RUNNING'])
})

test('a stored sink keeps a converter that cannot read its topic, until the fix is pressed', async ({
  page,
  patchbay,
  kcat,
}) => {
  const topic = `payments.${unique('mixed')}`
  const newer = Array.from({ length: 60 }, (_, id): [string, unknown] => ['k', { id }])
  await kcat.produceAll(topic, [['k', 'an old line'], ...newer])
  await patchbay.startSession(page, 'engineer')
  const config = {
    'connector.class': 'org.apache.camel.kafkaconnector.CamelSinkConnector',
    'camel.sink.component': 'log',
    'camel.sink.path.loggerName': 'records',
    topics: topic,
    'key.converter': BYTES_CONVERTER,
    'value.converter': JSON_CONVERTER,
    'value.converter.schemas.enable': 'false',
  }
  const { name, stored } = await openForEdit(page, patchbay, config)
  await expect(field(page, 'Kafka topics')).toHaveAccessibleDescription(
    /is mixed: its values hold JSON .* and plain text/,
  )
  await expect(sample(page)).toContainText('This sink reads values as JSON without schemas, and keys as bytes.')
  await press(page, 'Read values as plain text')
  await reviewAndSave(page, name)
  const { 'value.converter.schemas.enable': _gone, ...rest } = config
  expect((await stored()).config).toEqual({ ...rest, name, 'value.converter': STRING_CONVERTER })
})
