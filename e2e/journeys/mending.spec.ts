import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import {
  chain,
  deadLettersOf,
  ended,
  JSON_VALUES,
  leavesNothing,
  numbered,
  PICKS_TEXT,
  post,
  postingSink,
  STRING,
} from '@/e2e/runs/support'
import { violations } from '@/e2e/support/axe'
import { connectClient } from '@/e2e/support/connect'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, press, reviewAndSave } from '@/e2e/support/form'
import { serialGroup } from '@/e2e/support/group'
import { startConnect } from '@/e2e/support/stack'
import { eventsOf, save, setState, shows } from '@/e2e/worker/observe'
import type { Receiver } from '@/lib/entry/demo/receiver'

/** On a Connect that commits once a minute, as it does by default. Everything is judged by what the receiver got. */

const group = serialGroup()
let patchbay: Deployment, page: Page, connect: ReturnType<typeof connectClient>

test.beforeAll(async ({ browser, stack }) => {
  const groupId = unique('minutely')
  const dir = join(stack.dir, groupId)
  const worker = await startConnect(stack, { dir, groupId, properties: { 'offset.flush.interval.ms': 60_000 } })
  group.defer(() => worker.stop(1000).then(() => rm(dir, { recursive: true, force: true })))
  await worker.ready()
  connect = connectClient(worker.url)
  patchbay = await group.deploy({
    settings(settings) {
      settings.clusters.dev.url = worker.url
      settings.clusters.dev.autoRestart = { enabled: false }
      settings.lag = { sampleSeconds: 1 }
    },
  })
  page = await group.newPage(browser)
  await patchbay.startSession(page, 'engineer')
})

const bodies = (receiver: Receiver) => receiver.requests.map(({ body }) => body)
const open = (name: string, tab = '') => page.goto(`${patchbay.url}/clusters/dev/connectors/${name}${tab}`)
const notice = (words: string) => page.getByRole('status').filter({ hasText: words })

test('an engineer mends a wrong transform from its trial, before saving', async ({ kcat, receiver }) => {
  const name = unique('mended')
  const topic = `payments.${name}`
  await kcat.produceAll(
    topic,
    numbered(3, (id) => ({ id, text: `order ${id}` })),
  )
  const config = postingSink(topic, receiver, {
    ...JSON_VALUES,
    ...chain({
      key: ['ValueToKey', { fields: 'id' }],
      amount: ['Cast$Value', { spec: 'text:int32' }],
      pick: ['ExtractField$Value', { field: 'text' }],
    }),
  })
  await save(patchbay.api('engineer'), `${name}-draft`, { config, state: 'stopped' })
  await open(`${name}-draft`, '/duplicate')
  await formReady(page)
  await fill(page, { Name: name })

  await press(page, 'Try it')
  const checks = page.getByRole('list', { name: 'Checks' })
  await expect(checks).toContainText('Failed Transform amount 3 of 3 records failed.')
  const step = page.getByRole('group', { name: 'amount', exact: true })
  await expect(step.getByRole('textbox')).toHaveAccessibleDescription(/For input string: "order 0"/)
  await expect(step.getByRole('group', { name: 'Going in, in the last trial' })).toContainText('"text":"order 0"')
  await expect(
    page.getByRole('group', { name: 'key', exact: true }).locator('datalist option[value=text]'),
  ).toBeAttached()
  expect(await violations(page)).toEqual([])

  await step.getByRole('textbox').fill('id:string')
  await expect(page.getByText('The config has changed since this trial.')).toBeVisible()
  await press(page, 'Try it')
  await expect(page.getByText('No check failed, on 3 records.')).toBeVisible()
  await expect(
    page.getByRole('group', { name: 'pick', exact: true }).getByRole('group', { name: 'Coming out' }),
  ).toContainText('order 0')
  expect(bodies(receiver)).toEqual([])

  await press(page, 'Review')
  await page.getByLabel('Create it stopped').uncheck()
  await press(page, 'Create connector')
  await expect.poll(() => bodies(receiver)).toEqual(['order 0', 'order 1', 'order 2'])
})

test('one bad record in the middle of the first batch is set aside, and all the others arrive', async ({
  kcat,
  receiver,
}) => {
  const [name, api] = [unique('aside'), patchbay.api('engineer')]
  const topic = `payments.${name}`
  const good = (at: number) => `record ${at}`
  await kcat.produceAll(
    topic,
    numbered(11, (at) => (at === 5 ? 'not JSON' : { text: good(at) })),
  )
  await save(api, name, { config: postingSink(topic, receiver, PICKS_TEXT) })
  await shows(api, name, { health: 'failed' })
  const strict = await connect.config(name)
  expect(bodies(receiver)).toEqual([])

  await open(name)
  await press(page, 'Set it aside')
  await expect(notice('The set-aside is done')).toContainText(`${topic}, partition 0, offset 5`)
  await expect.poll(() => bodies(receiver)).toEqual([0, 1, 2, 3, 4, 6, 7, 8, 9, 10].map(good))
  expect(await deadLettersOf(api, name)).toMatchObject({
    total: 1,
    items: [{ offset: 5, value: 'not JSON', progress: 'skipped' }],
  })
  expect(await connect.config(name)).toEqual(strict)
  await shows(api, name, { health: 'running', sync: 'synced' })
  expect(await eventsOf(api, name, 'drift')).toEqual([])
  expect((await post(api, name, '/set-aside')).status).toBe(409)

  await test.step('the sink is as strict as before, and moving its offset on says what that skips, and keeps it', async () => {
    await kcat.produceAll(topic, [
      ['x', 'bad again'],
      ['y', { text: 'passed over' }],
      ['z', { text: 'last' }],
    ])
    await shows(api, name, { health: 'failed' })
    await setState(api, name, 'stopped')
    await shows(api, name, { health: 'stopped' })
    await open(name, '/offsets')
    await page.getByRole('textbox', { name: /partition 0/i }).fill('13')
    await press(page, 'Review changes')
    await expect(page.getByRole('dialog')).toContainText('2 records will never be delivered.')
    await expect(field(page, 'Keep them as dead letters, which can be resent')).toBeChecked()
    await press(page, 'Change offsets')
    await expect(page.getByRole('dialog')).toBeHidden()
    // Retention goes by a copy's own timestamp, so that is new, and the list shows the record's.
    const timestampAt = async (where: string, offset: string) =>
      Number(await kcat.run(['-C', '-t', where, '-o', offset, '-c', '1', '-f', '%T']))
    const original = await timestampAt(topic, '12')
    expect(await timestampAt(`${topic}.dead`, '-1')).toBeGreaterThan(original)
    expect((await deadLettersOf(api, name)).items[0].timestamp).toBe(new Date(original).toISOString())
    await setState(api, name, 'running')
    await expect.poll(() => bodies(receiver).slice(10)).toEqual(['last'])
    await shows(api, name, { health: 'running' })

    expect((await post(api, name, '/dead-letters/resend')).body).toMatchObject({ count: 3 })
    expect(await ended(api, name)).toMatchObject({
      state: 'partial',
      message: '1 of 3 dead letters delivered. 2 failed again, and stay open.',
    })
    expect(bodies(receiver).slice(10)).toEqual(['last', 'passed over'])
    const { items } = await deadLettersOf(api, name)
    expect(items).toMatchObject([11, 5].map((offset) => ({ topic, offset, stage: 'VALUE_CONVERTER', headers: [] })))
  })
})

test('a record that the receiver refuses is set aside behind a transaction marker, and an outage never is', async ({
  kcat,
  receiver,
}) => {
  const [name, api] = [unique('refused'), patchbay.api('engineer')]
  const topic = `payments.${name}`
  for (const value of ['first', 'refused', 'last'])
    await kcat.produceAll(topic, [[value, value]], { args: ['-X', `transactional.id=${name}`] })
  receiver.answerWith(503)
  await save(api, name, { config: postingSink(topic, receiver) })
  await shows(api, name, { health: 'failed' })
  expect(await post(api, name, '/set-aside')).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining('not at fault') },
  })

  receiver.answerWith((body) => (body === 'refused' ? 400 : 200))
  await post(api, name, '/restart')
  const stopping = async () => (await deadLettersOf(api, name, '/stopping')).items
  await expect.poll(stopping).toMatchObject([{ value: 'refused' }])

  await test.step('if the receiver goes down meanwhile, nothing is skipped', async () => {
    receiver.answerWith(503)
    expect((await post(api, name, '/set-aside')).status).toBe(200)
    expect(await ended(api, name)).toMatchObject({
      state: 'failed',
      message: expect.stringContaining('Nothing was set aside.'),
    })
    await expect.poll(stopping).toMatchObject([{ value: 'first' }])
  })

  receiver.answerWith((body) => (body === 'refused' ? 400 : 200))
  await post(api, name, '/restart')
  await expect.poll(stopping).toMatchObject([{ value: 'refused' }])
  receiver.requests.length = 0
  expect((await post(api, name, '/set-aside')).status).toBe(200)
  expect(await ended(api, name)).toMatchObject({ state: 'done', message: expect.stringContaining('moved past') })
  await expect.poll(() => bodies(receiver)).toEqual(['first', 'refused', 'last'])
})

test('a sink that would start again at the newest record is not stopped for a set-aside', async ({
  kcat,
  receiver,
  topics,
}) => {
  const [name, api] = [unique('newest'), patchbay.api('engineer')]
  const topic = `payments.${name}`
  await topics.create(topic)
  const config = postingSink(topic, receiver, { ...PICKS_TEXT, 'consumer.override.auto.offset.reset': 'latest' })
  await save(api, name, { config })
  await expect
    .poll(async () => {
      await kcat.produceAll(topic, [['bad', 'not JSON']])
      return (await deadLettersOf(api, name, '/stopping')).items?.length
    })
    .toBe(1)
  await post(api, name, '/set-aside')
  expect(await ended(api, name)).toMatchObject({ state: 'failed', message: expect.stringContaining('would be lost') })
  expect((await connect.status(name)).tasks).toMatchObject([{ state: 'FAILED' }])
})

test('a converter is cured, and 20 dead letters are resent to the sink alone', async ({ kcat, receiver, stack }) => {
  const [name, api] = [unique('resent'), patchbay.api('engineer')]
  const topic = `payments.${name}`
  const values = numbered(20, (at) => `line ${at}`)
  await kcat.produceAll(topic, [...values, ['key-3', '"newer"']])
  const keys = { ...JSON_VALUES, 'header.converter': JSON_VALUES['value.converter'], 'errors.tolerance': 'all' }
  await save(api, name, { config: postingSink(topic, receiver, keys) })
  await expect.poll(() => deadLettersOf(api, name)).toMatchObject({ total: 20 })
  await expect.poll(() => bodies(receiver)).toEqual(['newer'])

  await open(name, '/edit')
  await formReady(page)
  await page.getByRole('textbox', { name: 'Value of value.converter', exact: true }).fill(STRING)
  await reviewAndSave(page, name)
  await shows(api, name, { sync: 'synced', health: 'running' })

  await test.step('while the receiver is down, they stay as they are', async () => {
    receiver.answerWith(503)
    await post(api, name, '/dead-letters/resend')
    expect(await ended(api, name)).toMatchObject({
      state: 'failed',
      message: expect.stringContaining('The other system is down'),
    })
    expect(await deadLettersOf(api, name)).toMatchObject({
      total: 20,
      causes: [{ stage: 'VALUE_CONVERTER', count: 20 }],
    })
    await leavesNothing({ ...stack, connect: connect.url }, patchbay)
    receiver.answerWith(200)
    receiver.requests.length = 0
  })

  await open(name, '/dead-letters')
  await press(page, 'Resend all')
  await expect(page.getByRole('dialog')).toContainText(
    `1 of 20 dead letters has a newer record with the same key, which a resend may overwrite: ${topic}/0@3.`,
  )
  await press(page, 'Resend')
  await expect(notice('The resend is done')).toContainText('20 of 20 dead letters delivered.')
  await expect(page.getByText('No dead letters to deal with')).toBeVisible()
  expect(bodies(receiver)).toEqual(values.map(([, value]) => value))
  expect(await kcat.read(topic)).toHaveLength(21)
  expect((await post(api, name, '/dead-letters/resend')).status).toBe(409)
  expect(await eventsOf(api, name, 'resend-ended')).toHaveLength(2)
  await leavesNothing({ ...stack, connect: connect.url }, patchbay)
})

test('a resend that keeps failing says so as it goes', async ({ kcat, receiver }) => {
  const [name, api] = [unique('futile'), patchbay.api('engineer')]
  const topic = `payments.${name}`
  await kcat.produceAll(
    topic,
    numbered(2, (at) => `line ${at}`),
  )
  receiver.answerWith(400)
  await save(api, name, { config: postingSink(topic, receiver, { 'errors.tolerance': 'all' }) })
  await expect.poll(() => deadLettersOf(api, name)).toMatchObject({ total: 2 })

  let answerSecond = () => {}
  const second = new Promise<number>((resolve) => (answerSecond = () => resolve(400)))
  receiver.answerWith((body) => (body === 'line 1' ? second : 400))
  await open(name, '/dead-letters')
  await press(page, 'Resend all')
  await press(page, 'Resend')
  await expect(notice('The resend is under way')).toContainText('So far 1 failed again.')
  answerSecond()
  await expect(notice('The resend did not succeed')).toContainText('2 failed again, and stay open.')
})
