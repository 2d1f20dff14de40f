import { expect, test, unique } from '@/e2e/support/fixtures'

test('a sink is warned of a shared group, in its batch or stored, and of a Filter with no predicate', async ({
  patchbay,
}) => {
  const [admin, name] = [patchbay.api('admin'), unique('group')]
  const config = {
    'connector.class': 'org.apache.camel.kafkaconnector.CamelSinkConnector',
    'camel.sink.component': 'log',
    'camel.sink.path.loggerName': 'group',
    topics: `payments.${name}`,
    'consumer.override.group.id': `payments.${name}`,
  }
  const shared = (other) => ({ key: 'consumer.override.group.id', message: expect.stringContaining(`"${other}"`) })
  const names = [`${name}-a`, `${name}-b`]
  const connectors = names.map((each) => ({ name: each, config, team: 'payments', state: 'stopped' }))
  const { body } = await admin.request('POST', '/api/v1/clusters/dev/batch', { body: { connectors } })
  expect(body.items.map(({ warnings }) => warnings)).toEqual([[shared(names[1])], [shared(names[0])]])

  const filtered = {
    ...config,
    transforms: 'drop',
    'transforms.drop.type': 'org.apache.kafka.connect.transforms.Filter',
  }
  const checked = await admin.request('POST', `${admin.path(names[0])}/validate`, { body: { config: filtered } })
  expect(checked.body.warnings).toMatchObject([{ key: 'transforms.drop.predicate' }, shared(names[1])])
  for (const each of names) await admin.delete(each)
})
