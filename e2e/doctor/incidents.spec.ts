import { randomBytes } from 'node:crypto'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { PERIOD, run, save, shows, ticks } from '@/e2e/worker/observe'

const A_MINUTE = { timeout: 60_000 }

const named = (patchbay: Deployment, findings) =>
  findings.map(({ check, subject }) => `${check}: ${subject.replace(`Topic ${patchbay.topicPrefix}.`, '')}`).sort()

const incidents = async (patchbay: Deployment) =>
  named(patchbay, (await patchbay.api('admin').request('GET', '/api/v1/incidents')).body.items)

/** The API, the metric, the log and the doctor all name these, and the process stays in service. */
async function reports(patchbay: Deployment, expected: string[]) {
  await expect.poll(() => incidents(patchbay), A_MINUTE).toEqual(expected)
  const metrics = await (await fetch(`${patchbay.url}/metrics`)).text()
  const series = [...metrics.matchAll(/^patchbay_incident\{check="(?<check>.*?)",subject="(?<subject>.*?)".* 1$/gm)]
  expect(
    named(
      patchbay,
      series.map(({ groups }) => groups),
    ),
  ).toEqual(expected)
  const logged = () => (patchbay.logs().match(/^.*An incident has begun.*$/gm) ?? []).map((line) => JSON.parse(line))
  await expect.poll(() => named(patchbay, logged())).toEqual(expect.arrayContaining(expected))
  const { findings } = (await patchbay.api('admin').request('GET', '/api/v1/doctor')).body
  expect(
    named(
      patchbay,
      findings.filter(({ cure }) => cure),
    ),
  ).toEqual(expect.arrayContaining(expected))
  expect((await fetch(`${patchbay.url}/readyz`)).status).toBe(200)
}

test('damaged topics are reported on an open page, and a save is refused with the cause', async ({
  deploy,
  page,
  topics,
  kcat,
}) => {
  const patchbay = await deploy()
  const { registry, status, control, history } = patchbay.topics
  const [engineer, name] = [patchbay.api('engineer'), unique('ticks')]
  await patchbay.signIn(page, 'engineer')
  const banners = page.getByRole('status', { name: /^Incident/ })
  const refusal = async () => {
    const { status, body } = await engineer.put(name, { config: ticks(name) })
    return `${status} ${body.detail}`
  }
  const remove = async (topic: string) => {
    await topics.delete(topic)
    await expect.poll(() => topics.list()).not.toContain(topic)
  }

  await topics.setOverrides(control, { 'cleanup.policy': 'delete' })
  await remove(history)
  expect(await refusal()).toMatch(new RegExp(`^503 .* topic ${history} is missing`))
  await reports(patchbay, ['cleanup-policy: control', 'exists: history'])
  await expect(banners).toContainText([`${control}: cleanup.policy is delete`, `${history}: It is missing`])
  await banners.first().getByText('How an admin can mend it').click()
  await expect(banners.first().getByText('Make it compact alone')).toBeVisible()
  expect((await engineer.request('GET', '/api/v1/incidents')).text).not.toContain(patchbay.dir)
  expect(await kcat.read(registry)).toEqual([])

  await topics.setOverrides(control, { 'cleanup.policy': 'compact' })
  await topics.create(history)
  await save(engineer, name, { config: ticks(name) })
  await expect(banners).toHaveCount(0, A_MINUTE)
  await shows(engineer, name, { sync: 'synced' })

  await topics.withAdmin((admin) => admin.createPartitions({ topicPartitions: [{ topic: status, count: 2 }] }))
  await remove(registry)
  expect(await refusal()).toMatch(new RegExp(`^503 .* topic ${registry} is missing`))
  await reports(patchbay, ['exists: dev.connectors', 'partitions: status'])
  await expect(banners).toHaveCount(2)
})

test('a cluster, a team or a key that leaves the settings is reported, and a backup leaves nothing out in silence', async ({
  deploy,
  stack,
}) => {
  const patchbay = await deploy({
    settings({ clusters, kafka }) {
      clusters.qa = { url: stack.connect }
      clusters.own = { url: stack.connect, topic: `${kafka.topicPrefix}.elsewhere.connectors` }
    },
  })
  const on = (cluster: string) => patchbay.api('admin', { cluster })
  await Promise.all(
    ['dev', 'qa', 'own'].map(async (cluster) => {
      const name = unique(cluster)
      await save(on(cluster), name, { config: ticks(name), team: 'payments' })
      await shows(on(cluster), name, { sync: 'synced' })
    }),
  )
  const sound = structuredClone(patchbay.settings)
  async function restartWith(change) {
    await patchbay.stop()
    await patchbay.configure((settings) => change(Object.assign(settings, structuredClone(sound))))
    await patchbay.start({ only: 'web' })
  }

  await restartWith(({ clusters, teams }) => {
    delete clusters.qa
    delete clusters.own
    delete teams.payments
  })
  await reports(patchbay, [
    'unknown-cluster: Cluster own',
    'unknown-cluster: Cluster qa',
    'unknown-team: Team payments',
  ])
  const backup = await patchbay.cli('backup', `${patchbay.dir}/backup`)
  expect(backup).toMatchObject({ code: 1, stdout: expect.stringContaining('registry 2, claims 3') })
  expect(backup.stderr).toMatch(/no cluster qa\. .* in the backup all the same/)
  expect(backup.stderr).toMatch(/The backup lacks the registry of own/)

  await restartWith((settings) => (settings.keys = [randomBytes(32).toString('base64')]))
  await reports(patchbay, ['signed: dev.connectors', 'signed: elsewhere.connectors', 'signed: qa.connectors'])
})

test('two installations that manage one connector both say so, and the one that releases it stops', async ({
  deploy,
}) => {
  const [first, second] = await Promise.all([deploy(), deploy()])
  const name = unique('shared')
  await run(first.api('admin'), name)
  const rules = [{ pattern: name, team: 'payments' }]
  const adopt = () => second.api('admin').request('POST', '/api/v1/clusters/dev/adopt', { body: { rules } })
  await expect.poll(async () => (await adopt()).body.items[0]?.outcome).toBe('done')
  await shows(second.api('admin'), name, { sync: 'synced', health: 'running' })
  await save(second.api('admin'), name, { config: ticks(name, { [PERIOD]: '9000' }) })
  await Promise.all([first, second].map((each) => reports(each, ['contested: Cluster dev'])))

  const release = { body: { connectors: [{ cluster: 'dev', name }] } }
  expect((await second.api('admin').request('POST', '/api/v1/release', release)).status).toBe(200)
  await expect.poll(() => incidents(second), A_MINUTE).toEqual([])
})
