import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { through } from '@/e2e/worker/observe'

const PUBSUB = 'com.google.pubsub.kafka.sink.CloudPubSubSinkConnector'

test('the card and policy go by the keys that the installed Pub/Sub plugin lists', async ({
  deploy,
  patchbay: current,
  connect,
  connectProxy,
  pubsub,
}) => {
  // The real plugin's definition without the keys that 1.3.3 added stands in for an older plugin.
  const path = `/connector-plugins/${PUBSUB}/config`
  const older = (await connect.request('GET', path)).body.filter(({ name }) => !name.startsWith('gcp.sa.'))
  connectProxy.on({ method: 'GET', path }, { status: 200, body: older })
  const patchbay = await deploy({ start: false, settings: through(connectProxy) })
  await patchbay.start({ only: 'web' })

  const keyOfCard = async (deployment) => {
    const { body } = await deployment.api('engineer').request('GET', '/api/v1/clusters/dev/cards/pubsub-sink')
    return body.binding.rules.find(({ field }) => field === 'key').key
  }
  expect([await keyOfCard(patchbay), await keyOfCard(current)]).toEqual([
    'gcp.credentials.json',
    'gcp.sa.credentials.json',
  ])

  const config = {
    'connector.class': PUBSUB,
    topics: 'payments.orders',
    'cps.project': pubsub.project,
    'cps.topic': 'orders',
    'cps.endpoint': pubsub.endpoint,
    'gcp.sa.credentials.json': pubsub.serviceAccountKey,
  }
  const { status, body } = await patchbay.api('engineer').put(unique('pubsub'), { config })
  expect([status, body.errors]).toEqual([
    422,
    [{ key: 'gcp.credentials.json', message: expect.stringMatching(/does not read gcp\.sa\..*worker-identity/) }],
  ])
})

test("an engineer's Camel connector runs with tuning", async ({ patchbay, kcat }) => {
  const name = unique('tuned')
  const config = timerConfig(`payments.${name}`, {
    'camel.error.handler.max.redeliveries': '3',
    'camel.source.maxBatchPollSize': '10',
    'producer.override.partitioner.ignore.keys': 'true',
  })
  expect((await patchbay.api('engineer').put(name, { config })).status).toBe(201)
  await expect.poll(async () => (await kcat.read(`payments.${name}`).catch(() => [])).length).toBeGreaterThan(0)
})
