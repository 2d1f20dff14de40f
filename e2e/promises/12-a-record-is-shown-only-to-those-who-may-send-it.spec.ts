import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { commandAs, environment } from '@/e2e/cli/shell'
import { aclsOf, documentedAcls, grant } from '@/e2e/connections/acls'
import { quietSinkConfig } from '@/e2e/support/configs'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { PASSWORDS } from '@/e2e/support/secure-listeners'
import { cliPath } from '@/e2e/support/serve-process'
import { Keyring } from '@/lib/adapters/records/keyring'
import { ACCOUNT_NAMES, type Account } from '@/lib/entry/demo/accounts'

const USER = 'scram-sha-256'
/** Jackson quotes a word that is not JSON, so the first gets into the trace and the dead letter's headers. */
const [OURS, THEIRS] = ['plantedInOurRecord', 'plantedInTheirRecord']
const MAY: Account[] = ['engineer', 'admin']

test("a record's content is shown only to those who could send it anywhere, and Patchbay keeps none", async ({
  stack,
  deploy,
  topics,
  kcat,
  receiver,
  page,
}) => {
  const name = unique('content')
  const [topic, letters, foreign] = [`payments.${name}`, `payments.${name}.dead`, `growth.${name}`]
  const patchbay = await deploy({
    start: false,
    settings(s) {
      s.logLevel = 'debug'
      s.lag = { sampleSeconds: 1 }
      s.kafka.brokers = stack.secure.brokers.SASL_PLAINTEXT
      s.kafka.sasl = { mechanism: USER, username: USER, password: PASSWORDS[USER] }
      s.clusters.dev.autoRestart = { enabled: false }
      s.notifications = { webhooks: { all: { url: receiver.url, format: 'json', secret: btoa('made-up-'.repeat(4)) } } }
    },
  })
  await Promise.all([topic, letters, foreign].map((each) => topics.create(each)))
  await grant(topics, documentedAcls('patchbay', USER, patchbay.topicPrefix))
  await kcat.produce(foreign, 'k', THEIRS)
  await kcat.produce(topic, 'k', OURS, { headers: { note: '\x1b[2J<b>' } })
  const serve = await patchbay.start()

  const path = patchbay.api('admin').path(name)
  const get = (account: Account, rest: string, url?: string) =>
    patchbay.api(account, { url }).request('GET', path + rest)
  const config = quietSinkConfig({
    topics: topic,
    'value.converter': 'org.apache.kafka.connect.json.JsonConverter',
    'errors.deadletterqueue.topic.name': letters,
    'errors.deadletterqueue.topic.replication.factor': '1',
    'errors.deadletterqueue.context.headers.enable': 'true',
  })
  const saved = await patchbay.api('engineer').put(name, { config })
  expect(saved.status, saved.text).toBe(201)
  await expect.poll(async () => (await get('operator', '')).body.tasks[0]?.cause).toContain('JsonParseException')
  await expect.poll(async () => (await get('visitor', '/dead-letters')).body.total).toBe(1)

  /** The download holds values in base64. */
  const holds = (text: string, marker: string) => text.includes(marker) || text.includes(btoa(marker).slice(0, 24))
  const CONTENT = ['/records', '/traces', '/dead-letters', '/dead-letters/stopping', '/dead-letters/download']
  const looks = async () =>
    (await patchbay.api('visitor').request('GET', `/api/v1/history?name=${name}`)).body.items
      .filter(({ action }) => /^(view|download)-/.test(action))
      .map(({ actor, action }) => `${actor} ${action}`)
      .sort()

  await test.step('only the team and admins see it, and others see the kind of failure', async () => {
    for (const account of ACCOUNT_NAMES) {
      for (const rest of CONTENT) {
        const { status, text } = await get(account, rest)
        const refused = !MAY.includes(account) && /records|traces|download/.test(rest)
        expect([status, holds(text, OURS)], `${account} ${rest}`).toEqual([refused ? 403 : 200, MAY.includes(account)])
      }
      const { text } = await patchbay.api(account).request('GET', `/connect/dev/connectors/${name}/status`)
      for (const answer of [text, (await get(account, '')).text]) {
        expect(answer).toContain('JsonParseException')
        expect(answer).not.toContain(OURS)
      }
    }
    expect((await get('operator', '')).body.tasks[0]).toMatchObject({
      cause: 'JsonParseException: Unrecognized token [details withheld]',
      hint: expect.stringContaining('converter'),
    })
    expect((await get('visitor', '/dead-letters')).body.items).toMatchObject([{ topic, offset: 0, value: null }])
  })

  await test.step('the command line follows, and prints no control character', async () => {
    const { stdout } = await commandAs(patchbay, 'engineer')('records', name)
    expect(stdout).toContain(`  header note: \\u001b[2J<b>\n  value (text): ${OURS}\n`)
    const env = { ...process.env, ...environment(patchbay, 'engineer') }
    const child = spawn(process.execPath, [cliPath(), 'records', name, '--follow', '--json'], { env })
    let output = ''
    child.stdout.on('data', (chunk) => (output += chunk))
    const exit = once(child, 'exit')
    try {
      await expect.poll(() => output).toContain(OURS)
      await kcat.produce(topic, 'k', '\x9b2J')
      await expect.poll(() => output).toContain('\\u009b2J')
    } finally {
      child.kill('SIGINT')
    }
    expect((await exit)[0]).toBe(0)
    expect(
      output
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).offset),
    ).toEqual([0, 1])
  })

  await test.step('each visit is in the audit trail once', async () => {
    const actions = ['download-dead-letters', 'view-dead-letters', 'view-records', 'view-traces']
    const events = await looks()
    expect(events.map((event) => event.split(' ').at(-1)).sort()).toEqual(actions.flatMap((action) => [action, action]))
    expect(new Set(events).size).toBe(events.length)
    expect((await get('admin', '')).body.revision).toBe(saved.body.revision)
  })

  await test.step("the page gives a trace's full message only on request", async () => {
    await patchbay.startSession(page, 'engineer')
    await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}`)
    const message = page.getByRole('status').filter({ hasText: `Unrecognized token '${OURS}'` })
    const button = page.getByRole('button', { name: 'Show the full message' })
    await expect(button).toBeVisible()
    await expect(message).toHaveCount(0)
    await button.click()
    await expect(message).toBeVisible()
    await page.close()
  })

  await test.step("an ACL that is missing is named, and one that is there opens no other team's topic", async () => {
    const [admin, engineer, wide] = [patchbay.api('admin'), patchbay.api('engineer'), unique('wide')]
    const body = {
      config: quietSinkConfig({ topics: `${foreign},${patchbay.topics.status}` }),
      team: 'payments',
      state: 'stopped',
    }
    expect((await admin.put(wide, body)).status).toBe(201)
    const read = (api: typeof admin, of: string) => api.request('GET', `${api.path(wide)}/records?topic=${of}`)
    const allow = (operation: string) =>
      grant(topics, aclsOf(`--allow-principal User:${USER} --topic ${foreign} --operation ${operation}`))
    for (const operation of ['Describe', 'Read']) {
      expect(await read(admin, foreign)).toMatchObject({
        status: 409,
        body: { detail: expect.stringMatching(`topic ${foreign}.*ACLs Read and Describe`) },
      })
      await allow(operation)
    }
    expect((await read(admin, foreign)).body.items).toMatchObject([{ value: THEIRS }])
    expect((await read(engineer, foreign)).status).toBe(403)
    expect((await read(admin, patchbay.topics.status)).status).toBe(403)
    expect((await get('engineer', `/records?topic=${foreign}`)).status).toBe(422)
  })

  await test.step("forged error headers lead to no other team's topic", async () => {
    const forged = { topic: foreign, partition: '0', offset: '0', 'connector.name': name, stage: 'TASK_PUT' }
    const headers = Object.fromEntries(Object.entries(forged).map(([key, value]) => [`__connect.errors.${key}`, value]))
    await kcat.produce(letters, 'k', 'forged', { headers })
    await expect.poll(async () => (await get('engineer', '/dead-letters')).body.total).toBe(2)
    for (const rest of CONTENT) expect(holds((await get('engineer', rest)).text, THEIRS), rest).toBe(false)
  })

  await test.step('with review it is off for everyone, and the count stays', async () => {
    const { url } = await patchbay.start({ only: 'web', settings: (s) => (s.clusters.dev.review = true) })
    for (const account of MAY) {
      for (const rest of CONTENT) expect(holds((await get(account, rest, url)).text, OURS), rest).toBe(false)
      expect((await get(account, '/records', url)).body.detail).toContain('clusters.dev.records')
    }
    await expect
      .poll(async () => (await get('admin', '/dead-letters', url)).body)
      .toMatchObject({ total: 2, upperBound: true })
  })

  await test.step("it is in none of Patchbay's topics, sealed or not, nor in its logs, metrics or webhooks", async () => {
    await expect.poll(() => JSON.stringify(receiver.requests)).toContain('JsonParseException')
    const own = (await topics.list()).filter((each) => each.startsWith(`${patchbay.topicPrefix}.`))
    const stored = JSON.stringify(await Promise.all(own.map((each) => kcat.read(each, 'read_uncommitted'))))
    const keyring = new Keyring([patchbay.key])
    const opened = (stored.match(/patchbay:sealed:[\w:-]+/g) ?? []).map((sealed) =>
      keyring.openNote({ cluster: 'dev', name }, sealed),
    )
    expect(opened.join()).toContain('Unrecognized token')
    const metrics = await (await fetch(`${serve.url}/metrics`)).text()
    expect(metrics).toContain('patchbay_')
    const kept = {
      stored,
      opened: opened.join(),
      logs: patchbay.logs(),
      metrics,
      webhooks: JSON.stringify(receiver.requests),
    }
    for (const [place, text] of Object.entries(kept))
      expect(holds(text, OURS) || holds(text, THEIRS), place).toBe(false)
  })
})
