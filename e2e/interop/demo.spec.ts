import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { configFromCard } from '@/e2e/cards/from-card'
import { offlineFlags, spawnDemo } from '@/e2e/demo/fixtures'
import { installPackage } from '@/e2e/demo/install'
import { apiClient } from '@/e2e/support/api'
import { violations } from '@/e2e/support/axe'
import { condaPrefix } from '@/e2e/support/conda'
import { connectClient } from '@/e2e/support/connect'
import { expect, test } from '@/e2e/support/fixtures'
import { field, fill, formReady, press, reviewAndSave } from '@/e2e/support/form'
import { serialGroup } from '@/e2e/support/group'
import type { Json } from '@/e2e/support/http'
import { kcatClient } from '@/e2e/support/kcat'
import { scriptsRun } from '@/e2e/support/pages'
import { freePort } from '@/e2e/support/ports'
import { signIn } from '@/e2e/support/sign-in'
import { makeCertificate } from '@/lib/entry/demo/certificate'
import { resolveBundle } from '@/lib/entry/demo/jars'
import { type PubSub, startPubSub } from '@/lib/entry/demo/pubsub'

const TEXT = '<b>Ada</b> + 100% & é?#'
/** It has no ServiceLoader manifest. */
const MONGODB = {
  name: 'mongodb-without-manifest',
  artifacts: ['org.mongodb.kafka:mongo-kafka-connect:2.0.1'],
  exclude: ['org.apache.kafka:*', 'org.slf4j:*'],
}

const group = serialGroup()
let startDemo: (...args: string[]) => Promise<ReturnType<typeof spawnDemo>>
/** The first run of the demo, and the addresses and tokens that it wrote. */
let first: ReturnType<typeof spawnDemo>, demo: Json
let plugins: string, google: PubSub, page: Page, standIns: Page

const values = async (topic) => (await kcatClient(demo.brokers).read(topic)).map(({ value }) => value)
const listed = (table) => async () => {
  await standIns.goto(demo.standIns)
  return (await standIns.getByRole('table', { name: table }).allInnerTexts()).join()
}

test.beforeAll('the package is installed, for Node 24', async ({ browser }) => {
  test.setTimeout(900_000)
  const [installDir, dir] = ['patchbay install ', 'patchbay demo '].map((name) => mkdtempSync(join(tmpdir(), name)))
  for (const each of [installDir, dir]) group.defer(() => rmSync(each, { recursive: true, force: true }))
  const node = join(await condaPrefix('node', ['nodejs=24']), 'bin/node')
  expect(execFileSync(node, ['--version'], { encoding: 'utf8' })).toMatch(/^v24\./)
  plugins = join(installDir, 'my plugins')
  mkdirSync(plugins)
  symlinkSync(await resolveBundle(MONGODB), join(plugins, 'mongodb'))
  const { bin: cli } = installPackage(installDir)

  // A second Pub/Sub stand-in plays Google itself, behind the proxy and the trust store that this user's Java has.
  const [tls, proxyPort] = [await makeCertificate(join(installDir, 'tls')), await freePort()]
  google = await startPubSub({ ...tls, proxyPort })
  group.defer(() => google.close())
  const jvmFlags = [
    ...(await offlineFlags(join(installDir, 'offline'))),
    ...tls.jvmFlags,
    `-Dhttps.proxyPort=${proxyPort}`,
  ]
  startDemo = async (...args) => {
    const started = spawnDemo(dir, { node, cli, jvmFlags, args, port: await freePort() })
    group.defer(() => started.signal('SIGINT'))
    return started
  }
  page = await group.newPage(browser)
  standIns = await group.newPage(browser)
})

test('the installed demo starts with --prod, and prints the address of the stand-ins', async () => {
  first = await startDemo('--prod')
  demo = await first.ready()
  expect(first.output()).toContain(demo.standIns)
})

test('the engineer fills in four forms by the button', async () => {
  await signIn(page, demo.url, 'engineer')
  for (const [card, entries] of Object.entries({
    'salesforce-source': { 'Kafka topic': 'payments.contacts' },
    'salesforce-create-sink': { 'Kafka topics': 'payments.contacts' },
    'pubsub-source': { 'Kafka topic': 'payments.orders' },
    'pubsub-sink': { 'Kafka topics': 'payments.orders' },
  })) {
    await page.goto(`${demo.url}/clusters/dev/new/${card}`)
    await formReady(page)
    await expect(page.getByRole('link', { name: /make events/ })).toHaveAttribute('href', demo.standIns)
    await page.getByRole('button', { name: /^Fill in .* stand-in$/ }).click()
    await fill(page, { Name: card, ...entries })
    expect(await violations(page, { within: 'form' })).toEqual([])
    await reviewAndSave(page, card)
  }
})

test('an event and a message from the page reach Kafka, and come back through the sinks', async () => {
  await expect.poll(async () => (await fetch(demo.standIns)).text()).toContain('Sources listen to')
  await standIns.goto(demo.standIns)
  await standIns.getByRole('textbox', { name: 'Fields' }).fill(JSON.stringify({ Name: TEXT }))
  await press(standIns, 'Send event')
  await expect(standIns.getByRole('table', { name: 'Events' })).toContainText(TEXT)
  await standIns.getByRole('textbox', { name: 'Data' }).fill(`${TEXT}\nsecond line`)
  await press(standIns, 'Publish message')
  await expect.poll(() => values('payments.contacts')).toEqual([JSON.stringify({ Name: TEXT })])
  await expect.poll(() => values('payments.orders')).toEqual([`${TEXT}\nsecond line`])
  await expect.poll(listed('Records')).toContain(`Contact\t{"Name":"${TEXT}"`)
  await expect.poll(listed('Messages')).toContain(`from-kafka\t${TEXT}\nsecond line`)
  expect(await violations(standIns)).toEqual([])
})

test("a user's own Google credentials go to Google's address, and not to the stand-in", async () => {
  google.createSubscription('own', 'own')
  google.publish('own', 'from Google')
  const entries = {
    project: google.project,
    key: google.serviceAccountKey,
    subscription: 'own',
    topics: 'payments.own',
  }
  const config = await configFromCard(demo.connect, 'pubsub-source', entries)
  expect((await apiClient(demo.url, demo.tokens.engineer, 'dev').put('own', { config })).status).toBe(201)
  await expect.poll(() => values('payments.own')).toEqual(['from Google'])
  await expect.poll(() => google.unacknowledged('own')).toBe(0)
})

test('a promotion waits for the reviewer, and then runs on prod', async () => {
  await page.goto(`${demo.url}/clusters/dev/connectors/salesforce-source`)
  await scriptsRun(page)
  await press(page, 'More')
  await page.getByRole('menuitem', { name: 'Promote' }).click()
  await press(page, 'Request review')
  await page.waitForURL('**/requests/*')
  const prod = connectClient(demo.prodConnect)
  expect(await prod.names()).toEqual([])

  const request = page.url()
  await signIn(page, demo.url, 'reviewer')
  await page.goto(request)
  await scriptsRun(page)
  await press(page, 'Approve')
  await press(page, 'Approve and apply')
  await expect.poll(() => prod.taskStates('salesforce-source')).toEqual(['RUNNING'])
})

test('a promoted sink is warned that it would share its group', async () => {
  const dev = apiClient(demo.url, demo.tokens.engineer, 'dev')
  const promote = (body) => dev.request('POST', `${dev.path('pubsub-sink')}/promote`, { body })
  expect((await promote({ to: 'prod', dryRun: true })).text).toContain('has the same consumer group')
  expect((await promote({ to: 'prod' })).status).toBe(202)
})

test('with --plugins in place of --prod, the same folder has the plugin and one cluster', async () => {
  expect(await first.signal('SIGINT')).toBe(0)
  const second = await startDemo('--plugins', plugins)
  const { url, tokens, connect, prodConnect } = await second.ready()
  expect([prodConnect, second.output()]).toEqual([undefined, expect.stringContaining('run again with --prod')])
  expect(await (await fetch(`${connect}/connector-plugins`)).text()).toContain('MongoSinkConnector')
  expect((await apiClient(url, tokens.engineer, 'prod').list()).status).toBe(404)
  await signIn(page, url, 'reviewer')
  for (const path of ['/', '/requests', '/audit']) expect((await page.goto(url + path))!.status(), path).toBe(200)
})

test('the stored connectors still reach the stand-ins after that restart', async () => {
  await expect.poll(async () => (await fetch(demo.standIns)).text()).toContain('Sources listen to')
  await standIns.goto(demo.standIns)
  await field(standIns, 'Channel').press('Enter')
  await expect.poll(listed('Records')).toContain('Ada Lovelace')
})
