import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

const config = (tasks, team = 'payments') => timerConfig(`${team}.ticks`, { 'tasks.max': String(tasks) })
const outcomes = ({ items }) => items.map(({ outcome }) => outcome)
const batch = async (api, connectors, more = {}) =>
  (await api.request('POST', '/api/v1/clusters/dev/batch', { body: { connectors, ...more } })).body

test('no batch, race or approval takes a team over its quota', async ({ deploy, stack }) => {
  const patchbay = await deploy({
    start: false,
    settings: (settings) => {
      settings.clusters.prod = { url: stack.connect, review: true }
      settings.policy = {
        rules: [
          { teams: ['payments'], quota: { tasks: 4 } },
          { teams: ['growth'], quota: { connectors: 3 } },
        ],
      }
    },
  })
  // Without a worker, nothing that is saved here is started.
  const replicas = [await patchbay.start({ only: 'web' }), await patchbay.start({ only: 'web' })]
  const on = (index, account, cluster = 'dev') => patchbay.api(account, { url: replicas[index % 2].url, cluster })
  const engineer = on(0, 'engineer')
  const [a, b, c] = ['a', 'b', 'c'].map((label) => unique(label))
  const entries = (...pairs) => pairs.map(([name, tasks]) => ({ name, config: config(tasks) }))
  const dryAndReal = async (connectors) => {
    const planned = outcomes(await batch(engineer, connectors, { dryRun: true }))
    expect(outcomes(await batch(engineer, connectors))).toEqual(planned)
    return planned
  }
  const tasksOf = async (api, names) => {
    const answers = await Promise.all(names.map((name) => api.get(name)))
    return answers.reduce((sum, { body }) => sum + Number(body.config?.['tasks.max'] ?? 0), 0)
  }
  const full = (await engineer.put(a, { config: config(4) })).body.revision

  await test.step('a refused entry frees no room', async () => {
    expect(await dryAndReal(entries([a, 0], [b, 3]))).toEqual(['refused', 'refused'])
    expect(await tasksOf(engineer, [a, b])).toBe(4)
  })

  await test.step('a saved entry frees room, and a refused one takes none', async () => {
    const theirs = { name: unique('theirs'), config: config(3, 'growth') }
    const connectors = [...entries([a, 1]), theirs, ...entries([unique('large'), 4], [b, 1], [c, 1])]
    expect(await dryAndReal(connectors)).toEqual(['changed', 'refused', 'refused', 'created', 'created'])
  })

  await test.step('a dry run in parts counts the earlier parts', async () => {
    const { usage } = await batch(engineer, entries([b, 2]), { dryRun: true })
    expect(outcomes(await batch(engineer, entries([c, 2]), { dryRun: true, usage }))).toEqual(['refused'])
    expect(await batch(engineer, entries([c, 2]), { usage })).toMatchObject({ code: 'invalid' })
  })

  await test.step('a rollback is held to it', async () => {
    const answer = await engineer.request('POST', `${engineer.path(a)}/rollback`, { body: { revision: full } })
    expect(answer.body.errors).toEqual([{ key: 'tasks.max', message: expect.stringContaining('quotas') }])
  })

  await test.step('of racing edits on two replicas, one gets the last task', async () => {
    const answers = await Promise.all([a, b, c].map((name, at) => on(at, 'engineer').put(name, { config: config(2) })))
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 422, 422])
  })

  await test.step('racing saves and batches fill it exactly', async () => {
    const answers = await Promise.all(
      Array.from({ length: 12 }, async (_, at) => {
        const [api, entry] = [on(at, 'other-engineer'), { name: unique('race'), config: config(1, 'growth') }]
        if (at % 3 === 0) return outcomes(await batch(api, [entry]))[0]
        return { 201: 'created', 422: 'refused' }[(await api.put(entry.name, { config: entry.config })).status]
      }),
    )
    expect(answers.sort()).toEqual([...Array(3).fill('created'), ...Array(9).fill('refused')])
  })

  await test.step('of racing approvals, those that do not fit stay open', async () => {
    const requests = []
    for (const name of [a, b, c]) requests.push((await on(0, 'engineer', 'prod').put(name, { config: config(3) })).body)
    const answers = await Promise.all(
      requests.map(({ id, revision }, at) =>
        on(at, 'reviewer').request('POST', `/api/v1/requests/${id}/approve`, { body: { revision } }),
      ),
    )
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 422, 422])
    const { id } = requests[answers.findIndex(({ status }) => status === 422)]
    expect((await engineer.request('GET', `/api/v1/requests/${id}`)).body.status).toBe('open')
  })
})
