import { expect, test, unique } from '@/e2e/store/fixtures'
import type { Api } from '@/e2e/support/api'
import { FILLER_KEY } from '@/e2e/support/compaction'
import { timerConfig } from '@/e2e/support/fixtures'
import type { Json } from '@/e2e/support/http'

const PERIOD = 'camel.source.endpoint.period'

const configOf = (name: string, period: number) => ({
  ...timerConfig('payments.ticks', { [PERIOD]: `${period}` }),
  name,
})

async function registryOf(api: Api) {
  const { items } = (await api.list({ limit: '100' })).body
  const live = items.filter(({ revision, sync }: Json) => revision !== null && sync !== 'deleting')
  return Object.fromEntries(live.map(({ name, revision, config }: Json) => [name, { revision, config }]))
}

test('an acknowledged write is never lost, and replay gives the same registry before and after real compaction', async ({
  deploy,
  outsider,
  kcat,
  compact,
}) => {
  const patchbay = await deploy({ start: false })
  const { registry, control } = patchbay.topics
  const webs = [await patchbay.start({ only: 'web' }), await patchbay.start({ only: 'web' })]
  const acknowledged: Record<string, unknown> = {}
  let saves = 0
  async function save(name: string, web = webs[saves % webs.length]!) {
    const config = configOf(name, 1000 + saves++)
    const { status, body, text } = await patchbay.api('engineer', web).put(name, { config })
    expect([200, 201], text).toContain(status)
    acknowledged[name] = { revision: body.revision, config }
  }
  const names = Array.from({ length: 6 }, () => unique('ticks'))
  const [deleted, overAborted, overAbandoned, lastWords] = names as [string, string, string, string]

  await test.step('commits, from two replicas at once', async () => {
    for (let round = 0; round < 3; round++) await Promise.all(names.map((name) => save(name)))
    expect((await patchbay.api('admin', webs[0]).delete(deleted)).status).toBe(204)
    delete acknowledged[deleted]
  })

  await test.step("aborts and an abandoned transaction, each its key's last record", async () => {
    const aborting = await outsider(`${patchbay.topicPrefix}.writer`)
    await aborting.send(registry, overAborted, null)
    await aborting.send(registry, deleted, JSON.stringify(configOf(deleted, 1)))
    await aborting.abort()
    const dying = await outsider(`${patchbay.topicPrefix}.writer`)
    await dying.send(registry, overAbandoned, JSON.stringify(configOf(overAbandoned, 1)))
  })

  await test.step('a replica is killed as soon as it has answered', async () => {
    await save(lastWords, webs[1])
    await webs[1]!.kill()
    await expect.poll(() => registryOf(patchbay.api('engineer', webs[0]))).toEqual(acknowledged)
  })

  async function expectReplay() {
    const cold = await patchbay.start({ only: 'web' })
    expect(await registryOf(patchbay.api('engineer', cold))).toEqual(acknowledged)
    await cold.kill()
    const last = new Map((await kcat.read(registry)).map((record) => [record.key, record]))
    const byKcat = [...last.values()].flatMap(({ key, value, headers }) =>
      value === null ? [] : [[key, { revision: JSON.parse(headers.patchbay!).revision, config: JSON.parse(value) }]],
    )
    expect(Object.fromEntries(byKcat)).toEqual(acknowledged)
  }

  await test.step('a cold replay, before compaction', expectReplay)
  await test.step('the cleaner leaves one record of each live name', async () => {
    await Promise.all([compact(registry), compact(control)])
    const left = (await kcat.read(registry, 'read_uncommitted')).filter(({ key }) => key !== FILLER_KEY)
    expect(left.map(({ key }) => key).sort()).toEqual(Object.keys(acknowledged).sort())
  })
  await test.step('a cold replay, after compaction', expectReplay)
  expect(await registryOf(patchbay.api('engineer', webs[0]))).toEqual(acknowledged)
})
