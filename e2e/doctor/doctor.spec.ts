import { randomBytes } from 'node:crypto'
import { writeFile } from 'node:fs/promises'
import { pino } from 'pino'
import { documentedAcls, grant } from '@/e2e/connections/acls'
import { unsecuredJwt } from '@/e2e/connections/fronts'
import { outsiders } from '@/e2e/store/outsider'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { freePort } from '@/e2e/support/ports'
import { openStores } from '@/lib/adapters/kafka/stores'
import { Keyring } from '@/lib/adapters/records/keyring'
import { checkupSchema, type Checkup } from '@/lib/contract/schemas/checkup'

const COMPACT = { 'cleanup.policy': 'compact', 'retention.ms': '-1' }

/** All but the warning that one broker always earns. */
const faults = ({ findings }: Checkup, prefix: string) =>
  findings
    .filter(({ level, check, subject }) => level !== 'ok' && !(check === 'replication' && subject === 'Kafka'))
    .map(({ level, check, subject }) => `${level} ${check}: ${subject.replace(`Topic ${prefix}.`, '')}`)
    .sort()

async function doctor(patchbay: Deployment) {
  const { code, stdout, stderr } = await patchbay.cli('doctor', '--json')
  expect(stderr).toBe('')
  const checkup = checkupSchema.parse(JSON.parse(stdout))
  return { code, stdout, checkup, faults: faults(checkup, patchbay.topicPrefix) }
}

test('a sound installation passes, before its first start and after, and its page agrees', async ({
  deploy,
  page,
  kcat,
  topics,
}) => {
  const patchbay = await deploy({ start: false })
  const fresh = await doctor(patchbay)
  expect([fresh.code, fresh.checkup.level]).toEqual([0, 'warning'])
  expect(fresh.faults).toEqual([
    ...['control', 'dev.connectors', 'history', 'status'].map((topic) => `warning exists: ${topic}`),
    'warning worker: Worker dev',
  ])
  expect((await topics.list()).filter((topic) => topic.startsWith(patchbay.topicPrefix))).toEqual([])

  await patchbay.start()
  await expect.poll(() => kcat.last(patchbay.topics.status, 'worker/dev')).toBeDefined()
  await patchbay.signIn(page, 'admin')
  await page.getByRole('link', { name: 'System' }).click()
  const passed = page.getByRole('region', { name: 'Passed' })
  await expect(passed).toContainText('A transaction began, wrote a record and aborted.')
  await expect(page.getByRole('region', { name: 'Warnings' })).toContainText(`--config ${patchbay.dir}/`)
  await expect(page.getByRole('region', { name: 'Dangers' })).toHaveCount(0)

  const [sound, byApi] = await Promise.all([doctor(patchbay), patchbay.api('admin').request('GET', '/api/v1/doctor')])
  expect([sound.code, sound.faults, faults(byApi.body, patchbay.topicPrefix)]).toEqual([0, [], []])
  expect(await kcat.read(patchbay.topics.history)).toEqual([])
  expect(await kcat.read(patchbay.topics.history, 'read_uncommitted')).not.toEqual([])

  await topics.setOverrides(patchbay.topics.control, { ...COMPACT, 'cleanup.policy': 'compact,delete' })
  await expect
    .poll(() => topics.overrides(patchbay.topics.control))
    .toMatchObject({ 'cleanup.policy': 'compact,delete' })
  let release = () => {}
  const held = new Promise<void>((resolve) => (release = resolve))
  await page.route('**/api/v1/doctor', (route) => held.then(() => route.continue()))
  await page.getByRole('button', { name: 'Check again' }).click()
  await expect(page.getByRole('status', { name: 'Checking' })).toBeVisible()
  release()
  await expect(page.getByRole('region').first()).toContainText(`patchbay topic compact ${patchbay.topics.control}`)
})

test('each misconfiguration is caught, a stuck transaction too', async ({ deploy, stack, topics, kcat }) => {
  const patchbay = await deploy({
    start: false,
    settings(settings) {
      for (const name of ['wide', 'stuck', 'lost']) settings.clusters[name] = { url: stack.connect }
      settings.auth.oidc.issuer += '/realm'
      settings.auth.serviceTokens[0].expires = '2020-01-01'
    },
  })
  const { registry, status, control, history } = patchbay.topics
  const [wide, stuck] = [patchbay.registry('wide'), patchbay.registry('stuck')]
  await Promise.all([
    topics.create(registry, { 'cleanup.policy': 'compact,delete', 'retention.ms': '86400000' }),
    topics.create(wide, { ...COMPACT, 'min.insync.replicas': '2' }, 2),
    topics.create(stuck, COMPACT),
    topics.create(status, { ...COMPACT, 'delete.retention.ms': '100' }),
    topics.create(control, { ...COMPACT, 'cleanup.policy': 'delete' }),
    topics.create(history, { 'cleanup.policy': 'compact', 'retention.ms': '86400000' }),
  ])
  const [name, sealed] = [unique('gone'), unique('sealed')]
  const foreignKeyring = new Keyring([randomBytes(32).toString('base64')])
  const password = foreignKeyring.seal({ cluster: 'dev', name: sealed }, 'password', 'x')
  const nothing = { reason: null, lastSeen: null, version: null, kafkaClusterId: null }
  const beat = { format: 1, at: Date.now() - 60_000, worker: 'w', connect: 'ok', ...nothing }
  const config = { name, 'connector.class': 'org.example.Gone', password: 'hunter2-literal' }
  const run = { team: null, state: 'running', stateRevision: 'r' }
  const record = { revision: 'r', config: { name }, author: null, ...run }
  const outside = outsiders(stack.brokers)
  const [abandoned] = await Promise.all([
    outside.start(),
    kcat.produceAll(registry, [
      [name, config],
      [sealed, { ...timerConfig('payments.doctor'), password }],
      ['bad\x1b[2Jname', 'hunter2-unreadable'],
    ]),
    kcat.produceAll(status, [
      ['worker/lost', beat],
      [`claim/dev/${name}`, { format: 1, phase: 'applied', kafkaClusterId: 'another', record, ...run }],
    ]),
    kcat.produceAll(control, Array(10_001).fill(['request/1', 'x'])),
    kcat.run(['-P', '-t', control], 'no key\n'),
  ])
  try {
    await abandoned.send(stuck, 'a', '{}')
    const { code, stdout } = await patchbay.cli('doctor')
    expect(code).toBe(1)
    const found = [...stdout.matchAll(/^(DANGER|warning) +(.*)/gm)]
      .map(([, level, text]) => `${level} ${text!.replace(`Topic ${patchbay.topicPrefix}.`, '')}`)
      .filter((line) => !/No worker has led/.test(line))
    expect(found).toEqual(
      [
        /^warning Settings: The service token .* expired/,
        /^warning Kafka: No topic can have more than 1 replica/,
        /^warning dev.connectors: Retention is 1 day/,
        /^warning dev.connectors: 1 record cannot be read: bad\\u001b\[2Jname/,
        /^warning status: Tombstones are kept for 100 milliseconds/,
        /^warning control: It has 1 live name in 10,002 records/,
        /^warning control: It has 1 record with no key/,
        /^warning control: 1 record cannot be read: request\/1/,
        /^warning history: Retention is 1 day/,
        /^warning Secrets on dev: Secrets of 1 connector are stored in clear: gone-\w+ \(password\)/,
        /^DANGER Identity provider: .* has no discovery document/,
        /^DANGER Connect dev: It lacks org.example.Gone/,
        /^DANGER Connect dev: .* were applied on another/,
        /^DANGER Worker lost: The last heartbeat/,
        /^DANGER dev.connectors: cleanup.policy is compact,delete/,
        /^DANGER dev.connectors: The secrets of 1 connector do not open/,
        /^DANGER wide.connectors: It has 2 partitions/,
        /^DANGER wide.connectors: min.insync.replicas is 2/,
        /^DANGER stuck.connectors: A transaction stayed open .* offset is 0, and the high watermark 1/,
        /^DANGER lost.connectors: It is missing/,
        /^DANGER control: cleanup.policy is delete/,
        /^DANGER history: cleanup.policy is compact/,
      ].map((pattern) => expect.stringMatching(pattern)),
    )
    expect(stdout).toContain(`patchbay topic compact ${registry} --config ${patchbay.settingsFile}`)
    for (const secret of ['hunter2', '\x1b', patchbay.key, patchbay.settings.auth.oidc.clientSecret])
      expect(stdout).not.toContain(secret)
  } finally {
    await abandoned.abort().finally(outside.close)
  }
})

test('a save in flight is neither stuck nor fenced, under the documented ACLs', async ({ deploy, stack, topics }) => {
  const patchbay = await deploy({ start: false })
  const { topicPrefix: prefix, topics: own } = patchbay
  const tokenFile = `${patchbay.dir}/token`
  const sasl = { mechanism: 'oauthbearer', tokenFile }
  await writeFile(tokenFile, unsecuredJwt(prefix))
  await patchbay.configure(({ kafka }) => Object.assign(kafka, { brokers: stack.secure.brokers.SASL_PLAINTEXT, sasl }))
  await Promise.all([topics.create(own.registry, COMPACT), topics.create(own.history)])
  const acls = documentedAcls('patchbay', prefix, prefix)
  const allow = (pattern: RegExp) =>
    grant(
      topics,
      acls.filter(({ resourceName }) => pattern.test(resourceName)),
    )
  const { store, close } = openStores({ ...patchbay.settings, kafkaClusters: {} }, pino({ enabled: false }))
  const outside = outsiders(stack.brokers)
  const [writerId, doctorId] = [`${prefix}.writer`, `${prefix}.doctor`]
  const message = { topic: own.history, key: 'doctor', value: '{}' }
  const rehearse = () => store.probeTransaction({ transactionalId: doctorId, onBehalfOf: writerId, message })
  try {
    await allow(/\.$/)
    expect(await rehearse()).toEqual({ kind: 'denied', transactionalId: writerId })
    await allow(/\.writer$/)
    expect(await rehearse()).toEqual({ kind: 'denied', transactionalId: doctorId })
    await allow(/\.doctor$/)
    const { faults: found } = await doctor(patchbay)
    expect(found.filter((fault) => !/exists|worker|retention/.test(fault))).toEqual([])

    const save = await outside.start(writerId)
    await save.send(own.registry, 'a', null)
    expect(await store.stuckTransactions(own.registry, 0)).toEqual([{ partition: 0, offset: 0, end: 1 }])
    const watching = store.stuckTransactions(own.registry, 10_000)
    expect(await rehearse()).toEqual({ kind: 'done' })
    await save.commit()
    expect(await watching).toEqual([])
  } finally {
    await Promise.all([outside.close(), close()])
  }
})

test('a dead service is one finding, and so is a file that does not load', async ({ deploy }) => {
  const patchbay = await deploy({ start: false, settings: ({ kafka }) => (kafka.transactions = false) })
  const dead = `127.0.0.1:${await freePort()}`
  const examined = async () => (await doctor(patchbay)).faults
  await patchbay.configure(({ clusters }) => (clusters.dev.url = `http://${dead}`))
  expect((await examined()).filter((fault) => !/exists|worker/.test(fault))).toEqual([
    'danger connect: Connect dev',
    'warning transaction: Kafka',
  ])

  await patchbay.configure(({ kafka }) => (kafka.brokers = [dead]))
  await patchbay.identity.stop()
  expect(await examined()).toEqual([
    'danger connect: Connect dev',
    'danger kafka: Kafka',
    'warning identity: Identity provider',
  ])

  await patchbay.configure((settings) => (settings.keys = ['hunter2']))
  const broken = await doctor(patchbay)
  expect([broken.code, broken.faults]).toEqual([1, ['danger settings: Settings']])
  expect(broken.stdout).toContain('keys[0]: must be 32 bytes')
  expect(broken.stdout).not.toContain('hunter2')
})
