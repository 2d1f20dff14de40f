import type { Api } from '@/e2e/support/api'
import { expect, test, unique } from '@/e2e/support/fixtures'
import type { Answer } from '@/e2e/support/http'
import { isGone, PERIOD, run, shows, through, ticks } from '@/e2e/worker/observe'

const RACERS = 8

test('without transactions, one web process keeps promises 1, 2 and 5, and a deletion outlives an outage', async ({
  deploy,
  compact,
  connect,
  connectProxy,
  kcat,
}) => {
  const patchbay = await deploy({
    start: false,
    settings(s) {
      through(connectProxy)(s)
      s.kafka.transactions = false
    },
  })
  const first = await patchbay.start()
  const admin = patchbay.api('admin')
  const { registry, control, history } = patchbay.topics
  const [raced, doomed] = [unique('raced'), unique('doomed')]
  let period = 1000
  const draft = () => ({ config: ticks(raced, { [PERIOD]: `${period++}` }) })

  async function race(winningStatus: number, write: (api: Api) => Promise<Answer>) {
    const answers = await Promise.all(Array.from({ length: RACERS }, () => write(admin)))
    expect(answers.map(({ status }) => status).sort()).toEqual([winningStatus, ...Array(RACERS - 1).fill(412)])
    return answers.find(({ status }) => status === winningStatus)!.body
  }
  const winners = [await race(201, (api) => api.put(raced, draft(), { 'if-none-match': '*' }))]

  await test.step('exactly one racing write wins, and no loser is in the log', async () => {
    while (winners.length < 4)
      winners.push(await race(200, (api) => api.put(raced, draft(), { 'if-match': `"${winners.at(-1).revision}"` })))
    expect((await kcat.read(registry)).map(({ value }) => JSON.parse(value!))).toEqual(winners.map((w) => w.config))
  })

  await test.step('a deletion is ordered while Connect is down, and the process is killed', async () => {
    const { revision } = await run(admin, doomed)
    await connectProxy.cut()
    await race(204, (api) => api.delete(doomed, { 'if-match': `"${revision}"` }))
    await shows(admin, doomed, { sync: 'deleting' })
    await first.kill()
  })

  await test.step('no offset is taken by a transaction marker', async () => {
    for (const topic of [registry, control, history]) {
      const end = Number(/offset (\d+)/.exec(await kcat.run(['-Q', '-t', `${topic}:0:-1`]))![1])
      expect(await kcat.read(topic)).toHaveLength(end)
    }
  })

  await test.step('after compaction, a replay gives the last winner and the order', async () => {
    await compact(registry)
    expect(await kcat.last(registry, doomed)).toBeUndefined()
    await patchbay.start()
    const { revision, config } = winners.at(-1)
    expect((await admin.get(raced)).body).toMatchObject({ revision, config })
    expect((await admin.get(doomed)).body).toMatchObject({ sync: 'deleting' })
    expect(await connect.has(doomed)).toBe(true)
  })

  await test.step('Connect returns, and confirms the deletion', async () => {
    await connectProxy.restore()
    await isGone(admin, doomed)
    expect(await connect.has(doomed)).toBe(false)
    await shows(admin, raced, { sync: 'synced' })
    expect(await connect.config(raced)).toEqual(winners.at(-1).config)
  })
})
