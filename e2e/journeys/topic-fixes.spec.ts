import { quietSinkConfig, timerConfig } from '@/e2e/support/configs'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { field, openForEdit, press, reviewAndSave } from '@/e2e/support/form'

const router = (regex: string, replacement: string) => ({
  transforms: 'route',
  'transforms.route.type': 'org.apache.kafka.connect.transforms.RegexRouter',
  'transforms.route.regex': regex,
  'transforms.route.replacement': replacement,
})

test("a save that reaches others' topics is refused, with the fix where there is one", async ({ patchbay }) => {
  const [api, name] = [patchbay.api('engineer'), unique('refused')]
  const errorsOf = async (config: Record<string, string>) => {
    const { status, body, text } = await api.put(name, { config })
    expect(status, text).toBe(422)
    return body.errors
  }
  expect(await errorsOf({ ...timerConfig('payments.a'), ...router('[[p]]ayments.*', 'growth.clicks') })).toEqual([
    { key: 'transforms.route.replacement', message: expect.stringContaining('write-topics') },
  ])
  expect(
    await errorsOf(quietSinkConfig({ topics: 'payments.a', 'iceberg.control.topic': patchbay.topics.registry })),
  ).toEqual([{ key: 'iceberg.control.topic', message: expect.stringContaining('internal-topics') }])
  expect(await errorsOf(timerConfig('orders'))).toMatchObject([{ key: 'topics', fix: { value: 'payments.orders' } }])
  expect((await api.get(name)).status).toBe(404)
})

test("one click escapes a pattern's dots, and the save then needs no review", async ({ patchbay, page }) => {
  await patchbay.startSession(page, 'engineer')
  const { name, stored } = await openForEdit(page, patchbay, quietSinkConfig({ 'topics.regex': 'payments\\.none' }))
  const pattern = field(page, 'Value of topics.regex')
  await pattern.fill('payments.eu.*')
  await expect(page.getByText('A bare dot matches any character.')).toBeVisible()
  await press(page, 'Escape the dots')
  await expect(pattern).toHaveValue('payments\\.eu.*')
  await expect(pattern).toBeFocused()
  await reviewAndSave(page, name)
  expect((await stored()).config['topics.regex']).toBe('payments\\.eu.*')
})

test("one click gives a topic or a router's replacement the team's prefix", async ({ patchbay, page }) => {
  await patchbay.startSession(page, 'engineer')
  const config = { ...timerConfig('payments.a'), ...router('payments\\.old', 'payments.new') }
  const { name, stored } = await openForEdit(page, patchbay, config)
  await field(page, 'Kafka topic').fill('old')
  await press(page, 'Start it with "payments."')
  await expect(field(page, 'Kafka topic')).toHaveValue('payments.old')

  await field(page, 'Replacement').fill('newer')
  await press(page, 'Review')
  await press(page, 'Start it with "payments."')
  await reviewAndSave(page, name)
  expect((await stored()).config).toMatchObject({
    topics: 'payments.old',
    'transforms.route.replacement': 'payments.newer',
  })
})
