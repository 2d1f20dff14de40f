import { expect, test } from '@/e2e/support/fixtures'
import { field, fill, formReady } from '@/e2e/support/form'

test('in a form of 300 fields a keystroke redraws one, and hints hide fields without emptying them', async ({
  page,
  deploy,
  connectProxy,
}) => {
  // A stand-in for a plugin with 300 keys and a recommender: a real one's answers, with those added.
  const plugin = 'org.apache.kafka.connect.mirror.MirrorHeartbeatConnector'
  const definitions = Array.from({ length: 300 }, (_, index) => ({
    name: `option.${index}`,
    type: 'STRING',
    required: false,
    default_value: null,
    importance: index < 3 ? 'HIGH' : 'LOW',
    documentation: 'One of many.',
    group: `Group ${index % 10}`,
    order_in_group: index,
    display_name: `Option ${index}`,
    dependents: [],
  }))
  connectProxy.on({ method: 'GET', path: `${plugin}/config` }, { status: 200, body: definitions })
  connectProxy.on({ method: 'PUT', path: '/config/validate' }, ({ body }) => {
    const visible = JSON.parse(body)['option.0'] !== 'simple'
    const values = [
      { name: 'option.1', value: null, errors: [], recommended_values: [], visible },
      { name: 'option.2', value: null, errors: [], recommended_values: ['north', 'south'], visible: true },
    ]
    const configs = values.map((value, index) => ({ definition: definitions[index + 1], value }))
    return { status: 200, body: { name: plugin, error_count: 0, groups: [], configs } }
  })
  const large = await deploy({ settings: (settings) => (settings.clusters.dev.url = connectProxy.url) })
  await large.startSession(page, 'admin')
  await page.goto(`${large.url}/clusters/dev/new/${plugin}`)
  await formReady(page)
  await fill(page, { 'Option 1': 'kept', 'Option 0': 'simple' })
  await expect(field(page, 'Option 1')).toBeHidden()
  await expect(page.locator('datalist option')).toHaveCount(2)
  await fill(page, { 'Option 0': 'full' })
  await expect(field(page, 'Option 1')).toHaveValue('kept')

  // React keeps an element's latest props on its node, and a render makes new ones.
  const props = await page.evaluateHandle(() => {
    const inputs = [...document.querySelectorAll('form input')]
    const read = () => inputs.map((input) => Object.entries(input).find(([key]) => key.startsWith('__reactProps'))![1])
    return { read, before: read() }
  })
  await field(page, 'Option 0').pressSequentially('abcde')
  const redrawn = await props.evaluate(({ read, before }) => read().map((each, index) => each !== before[index]))
  expect(redrawn.length).toBeGreaterThan(300)
  expect(redrawn.filter(Boolean)).toHaveLength(1)
})
