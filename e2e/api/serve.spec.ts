import { writeFile } from 'node:fs/promises'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

const statusOf = async (url: string) => (await fetch(url).catch(() => undefined))?.status

test('a wrong settings file names the key at fault, with no stack trace', async ({ deploy }) => {
  const patchbay = await deploy({ start: false, settings: (s) => (s.clusters.dev.drift = 'mend') })
  const run = await patchbay.cli('serve')
  expect(run.code).toBe(1)
  expect(run.stderr.trim()).toMatch(/^patchbay: .*clusters\.dev\.drift: [^\n]*$/)
  await writeFile(patchbay.settingsFile, 'url: [')
  expect((await patchbay.cli('serve')).stderr).toContain('not valid YAML')
})

test('serve refuses a registry that could lose data, naming the setting and the cure', async ({ deploy, kcat }) => {
  const patchbay = await deploy({ start: false })
  await kcat.produce(patchbay.topics.registry, 'a', {})
  const run = await patchbay.cli('serve', '--only', 'worker')
  expect(run.code).toBe(1)
  expect(run.stderr).toContain(patchbay.topics.registry)
  expect(run.stderr).toContain('cleanup.policy=compact')
})

test('with Kafka down, serve waits and a save fails and says so; both recover', async ({ deploy, kafkaProxy }) => {
  const patchbay = await deploy({ start: false, settings: (s) => (s.kafka.brokers = kafkaProxy.brokers) })
  await kafkaProxy.cut()
  const web = await patchbay.start({ only: 'web', wait: false })
  await expect.poll(() => statusOf(`${web.url}/healthz`)).toBe(200)
  expect(await statusOf(`${web.url}/readyz`)).toBe(503)
  expect((await patchbay.api('engineer').list()).status).toBe(503)
  await kafkaProxy.restore()
  await web.ready()

  const [api, name, body] = [patchbay.api('engineer'), unique('outage'), { config: timerConfig('payments.outage') }]
  await kafkaProxy.cut()
  const failed = await api.put(name, body)
  expect([failed.status, failed.body.detail]).toEqual([503, expect.stringContaining('Kafka did not answer')])
  expect((await api.list()).status).toBe(200)
  await kafkaProxy.restore()
  expect((await api.put(name, body)).status).toBe(201)
})

test('a save is refused rather than guessed while its definition is not at hand', async ({ deploy, connectProxy }) => {
  await connectProxy.cut()
  const patchbay = await deploy({ settings: (s) => (s.clusters.dev.url = connectProxy.url) })
  const [api, name, body] = [patchbay.api('engineer'), unique('blind'), { config: timerConfig('payments.blind') }]
  const refused = await api.put(name, body)
  expect([refused.status, refused.body.detail]).toEqual([503, expect.stringContaining("plugin's definition")])
  await connectProxy.restore()
  await expect.poll(async () => (await api.put(name, body)).status).toBe(201)
})

test('a worker-only process serves the probes and nothing else', async ({ deploy }) => {
  const worker = await (await deploy({ start: false })).start({ only: 'worker' })
  expect(await statusOf(`${worker.url}/healthz`)).toBe(200)
  expect(await (await fetch(`${worker.url}/metrics`)).text()).toContain('process_cpu_seconds_total')
  expect(await statusOf(`${worker.url}/api/v1/clusters`)).toBe(404)
})
