import { readFile } from 'node:fs/promises'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

test('metrics follow a real connector and an outage, and every log line is JSON', async ({ deploy, connectProxy }) => {
  const patchbay = await deploy({ settings: (s) => (s.clusters.dev.url = connectProxy.url) })
  const [engineer, name] = [patchbay.api('engineer'), unique('measured')]
  const scrape = async () => (await fetch(`${patchbay.url}/metrics`)).text()
  const valueOf = async (series: string) => {
    const line = (await scrape()).split('\n').find((each) => each.startsWith(`patchbay_${series} `))
    return line && Number(line.split(' ').at(-1))
  }
  const labels = `cluster="dev",connector="${name}",team="payments"`

  expect((await engineer.put(name, { config: timerConfig(`payments.${name}`) })).status).toBe(201)
  await engineer.request('POST', `${engineer.path(name)}/request-deletion`)
  await expect.poll(() => valueOf(`connector_health{${labels},health="running"}`)).toBe(1)
  expect(await valueOf(`connector_sync{${labels},sync="synced"}`)).toBe(1)
  expect(await valueOf('apply_duration_seconds_count{cluster="dev"}')).toBeGreaterThan(0)
  expect(await valueOf('leader{cluster="dev"}')).toBe(1)
  expect(await valueOf('open_requests{cluster="dev"}')).toBe(1)
  expect(await valueOf('heartbeat_age_seconds{cluster="dev"}')).toBeGreaterThanOrEqual(0)
  await expect.poll(() => valueOf(`replay_lag_records{topic="${patchbay.topics.registry}"}`)).toBe(0)

  const rules = await readFile(new URL('../../deploy/alerts.yaml', import.meta.url), 'utf8')
  const exported = await scrape()
  for (const [metric] of rules.matchAll(/patchbay_\w+/g))
    expect(exported).toContain(`# TYPE ${metric.replace(/_bucket$/, '')} `)

  await connectProxy.cut()
  await expect.poll(() => valueOf('cluster_condition{cluster="dev",condition="connect-unreachable"}')).toBe(1)
  expect(await valueOf('connect_errors_total{cluster="dev",kind="unreachable"}')).toBeGreaterThan(0)
  expect(await valueOf(`connector_health{${labels},health="unknown"}`)).toBe(1)
  expect(await valueOf(`connector_health{${labels},health="running"}`)).toBeUndefined()

  const second = await patchbay.cli('serve', '--only', 'worker')
  expect([second.code, JSON.parse(second.stderr)]).toMatchObject([1, { level: 'fatal', code: 'cannot-listen' }])

  await patchbay.stop()
  const lines = patchbay
    .logs()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
  for (const { time } of lines) expect(new Date(time).toISOString()).toBe(time)
  expect(lines).toContainEqual(expect.objectContaining({ source: 'console', msg: expect.stringContaining('Next.js') }))
})
