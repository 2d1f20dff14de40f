import type { Api } from '@/e2e/support/api'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import type { Answer } from '@/e2e/support/http'

const RACERS = 8
const ROUNDS = 8

test('of any number of racing writes to one revision, on any number of replicas, exactly one wins', async ({
  deploy,
  kcat,
}) => {
  const patchbay = await deploy({ start: false })
  const webs = [await patchbay.start({ only: 'web' }), await patchbay.start({ only: 'web' })]
  const name = unique('ticks')
  let period = 1000
  const draft = () => ({ config: timerConfig('payments.ticks', { 'camel.source.endpoint.period': `${period++}` }) })

  async function race(winningStatus: number, write: (api: Api) => Promise<Answer>) {
    const racers = Array.from({ length: RACERS }, (_, n) => patchbay.api('admin', webs[n % webs.length]))
    const answers = await Promise.all(racers.map(write))
    expect(answers.map(({ status }) => status).sort()).toEqual([winningStatus, ...Array(RACERS - 1).fill(412)])
    return answers.find(({ status }) => status === winningStatus)!.body
  }

  const winners = [await race(201, (api) => api.put(name, draft(), { 'if-none-match': '*' }))]
  const ifUnchanged = () => ({ 'if-match': `"${winners.at(-1).revision}"` })
  while (winners.length <= ROUNDS) winners.push(await race(200, (api) => api.put(name, draft(), ifUnchanged())))
  for (const web of webs) {
    await expect
      .poll(async () => (await patchbay.api('admin', web).get(name)).body.config)
      .toEqual(winners.at(-1).config)
  }
  await race(204, (api) => api.delete(name, ifUnchanged()))

  // Compaction keeps a key's last record, so a loser must not be in the log at all.
  const records = await kcat.read(patchbay.topics.registry)
  expect(records.map(({ value }) => value && JSON.parse(value))).toEqual([...winners.map(({ config }) => config), null])
  const events = await kcat.read(patchbay.topics.history)
  expect(events.map(({ value }) => JSON.parse(value!).after?.revision)).toEqual([
    ...winners.map(({ revision }) => revision),
    undefined,
  ])
})
