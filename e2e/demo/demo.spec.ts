import { execFile, execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { parse } from 'yaml'
import { configFromCard } from '@/e2e/cards/from-card'
import { apiClient } from '@/e2e/support/api'
import { expect, timerConfig } from '@/e2e/support/fixtures'
import { call } from '@/e2e/support/http'
import { kcatClient } from '@/e2e/support/kcat'
import { freePort } from '@/e2e/support/ports'
import { runCli } from '@/e2e/support/serve-process'
import { signIn } from '@/e2e/support/sign-in'
import { listen } from '@/lib/entry/demo/loopback'
import { builtKeys, filesHolding } from '@/scripts/portable-web'
import { test } from './fixtures'
import { CHECKOUT, filesChangedSince, installPackage } from './install'

/** The processes whose command line names the folder, as the demo's and all its children's do. */
const processesIn = (dir: string) =>
  execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(dir))

test('the demo, installed from the tarball, moves records, stops on Ctrl-C, and finds its data again when its ports are taken', async ({
  dir,
  installDir,
  startDemo,
  page,
}) => {
  test.setTimeout(360_000)
  const { bin, home, installedAt } = installPackage(installDir)

  await test.step("the package holds its notice, and none of the build's keys or paths", () => {
    expect(readdirSync(home).sort()).toEqual(['NOTICE', 'README.md', 'dist', 'package.json'])
    const keys = builtKeys(join(CHECKOUT, '.next'))
    expect(keys).toHaveLength(4)
    expect(filesHolding(home, [...keys, `"${CHECKOUT}"`, join(CHECKOUT, 'node_modules')])).toEqual([])
  })

  const port = await freePort()
  const first = await startDemo({ port, cli: bin })
  const before = await first.ready()
  expect(before.url).toBe(`http://127.0.0.1:${port}`)

  await test.step('it starts with working connectors', async () => {
    const healths = async () =>
      (await apiClient(before.url, before.tokens.reviewer, 'dev').list()).body.items.map((each) => each.health)
    await expect.poll(healths).toEqual(Array(5).fill('running'))
    await expect.poll(async () => (await call('GET', before.receiver)).text).toContain('POST /settlements')
    const api = apiClient(before.url, before.tokens.engineer, 'dev')
    await expect
      .poll(async () => (await api.request('GET', `${api.path('refund-webhook')}/dead-letters`)).body.causes)
      .toMatchObject([
        { count: 3, failedAt: ['value.converter'] },
        { count: 2, failedAt: ['transforms.takeNote'] },
      ])
  })

  await test.step("the installed CLI saves a connector with the engineer's token, and its records flow", async () => {
    const file = join(installDir, 'ticks.json')
    writeFileSync(file, JSON.stringify({ name: 'ticks', config: timerConfig('payments.ticks') }))
    const env = { ...process.env, PATCHBAY_URL: before.url, PATCHBAY_TOKEN: before.tokens.engineer }
    await promisify(execFile)(bin, ['apply', file, '--wait'], { env, cwd: installDir })
    await expect.poll(() => kcatClient(before.brokers).read('payments.ticks')).not.toEqual([])
    expect((await apiClient(before.url, before.tokens.admin, 'dev').delete('campaign-clock')).status).toBe(204)
  })

  await test.step("the engineer saves a Pub/Sub source with the stand-in's preset, on the only cluster", async () => {
    const { clusters } = parse(readFileSync(join(dir, 'patchbay.yaml'), 'utf8'))
    expect(Object.keys(clusters)).toEqual(['dev'])
    const { values } = clusters.dev.presets.find(({ cards }) => cards.includes('pubsub-source'))
    const entries = { ...values, topics: 'payments.orders' }
    const config = await configFromCard(before.connect, 'pubsub-source', entries, 'google')
    const { status, text } = await apiClient(before.url, before.tokens.engineer, 'dev').put('orders', { config })
    expect(status, text).toBe(201)
  })

  await test.step('a second demo on the same folder is refused', async () => {
    const refused = await runCli(['demo', '--data', dir])
    expect(refused.code).toBe(1)
    expect(refused.stderr).toMatch(/^A demo is already running on .*\n$/)
    expect(existsSync(join(dir, 'demo.json'))).toBe(true)
  })

  expect(await first.signal('SIGINT')).toBe(0)
  expect(processesIn(dir)).toEqual([])
  expect(filesChangedSince(home, installedAt), 'the install could be read-only').toEqual([])

  const taken = [port, Number(new URL(before.receiver).port), Number(before.brokers[0].split(':')[1])]
  const squatters = await Promise.all(
    taken.map((each) =>
      listen(
        createServer((socket) => socket.destroy()),
        each,
      ),
    ),
  )
  try {
    const second = await startDemo({ port, cli: bin })
    const after = await second.ready()
    expect(second.output()).toContain(`Port ${port} is taken`)
    expect(after.tokens).toEqual(before.tokens)
    const api = apiClient(after.url, after.tokens.engineer, 'dev')
    await expect.poll(async () => (await api.get('ticks')).body).toMatchObject({ sync: 'synced', health: 'running' })
    await expect.poll(async () => (await api.get('campaign-clock')).status).toBe(404)
    await expect.poll(async () => (await call('GET', after.receiver)).text).toContain('POST /settlements')
    await fetch(`${after.standIns}/pubsub`, {
      method: 'POST',
      body: new URLSearchParams({ topic: 'orders', data: 'é' }),
    })
    await expect.poll(() => kcatClient(after.brokers).read('payments.orders')).toMatchObject([{ value: 'é' }])

    await signIn(page, after.url, 'engineer')
  } finally {
    await Promise.all(squatters.map((each) => each.close()))
  }
})

for (const signal of ['SIGINT', 'SIGKILL'] as const) {
  test(`${signal} during start-up leaves no child`, async ({ dir, startDemo }) => {
    const demo = await startDemo()
    await expect.poll(() => processesIn(dir).join(), { intervals: [200] }).toContain('ConnectDistributed')
    await demo.signal(signal)
    await expect.poll(() => processesIn(dir)).toEqual([])
  })
}

test('a child that dies ends the demo, which names its log', async ({ dir, startDemo }) => {
  const demo = await startDemo()
  const connect = () => processesIn(dir).find((line) => line.includes('ConnectDistributed'))
  await expect.poll(connect, { intervals: [200] }).toBeDefined()
  process.kill(parseInt(connect()!), 'SIGKILL')
  expect(await demo.exited).toBe(1)
  expect(demo.output()).toContain(`Kafka Connect ended (SIGKILL): see ${join(dir, 'connect', 'output.log')}`)
  expect(processesIn(dir)).toEqual([])
})

test('a missing Java or Maven gets one line that says what to install', async ({ dir }) => {
  const env = { PATH: dir, JAVA_HOME: '', PATCHBAY_CACHE: join(dir, 'cache') }
  const withoutJava = await runCli(['demo', '--data', dir], { env })
  expect(withoutJava).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Kafka needs Java 17 .* install .*\n$/) })

  // A stand-in for Java, which is only asked for its version here.
  writeFileSync(join(dir, 'java'), `#!/bin/sh\necho 'openjdk version "21.0.1"' >&2\n`, { mode: 0o755 })
  const withoutMaven = await runCli(['demo', '--data', dir], { env })
  expect(withoutMaven).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Maven is needed .* install .*\n$/) })
})
