import { quietSinkConfig } from '@/e2e/support/configs'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

const BATCH = '/api/v1/clusters/dev/batch'
const entry = (name: string, extra = {}) => ({ name, config: timerConfig('payments.batch', extra), state: 'stopped' })

test('a batch is previewed, then saved as shown, with a result per connector', async ({ patchbay, kcat }) => {
  const api = patchbay.api('engineer')
  const [fresh, same, changed, moved, bad] = ['fresh', 'same', 'changed', 'moved', 'bad'].map(unique)
  const run = async (body) => (await api.request('POST', BATCH, { body })).body.items
  await run({ connectors: [same, changed, moved].map((name) => entry(name)) })

  const one = { 'tasks.max': '1' }
  const connectors = [
    entry(fresh),
    entry(same),
    entry(changed, one),
    entry(moved, one),
    entry(bad, { 'tasks.max': 'x' }),
  ]
  const preview = await run({ connectors, dryRun: true })
  expect(preview.map(({ outcome }) => outcome)).toEqual(['created', 'unchanged', 'changed', 'changed', 'refused'])
  expect(preview[2].changes).toEqual([{ key: 'tasks.max', before: null, after: '1' }])
  expect(await kcat.last(patchbay.topics.registry, fresh)).toBeUndefined()

  await api.put(moved, entry(moved, { 'camel.source.endpoint.period': '5000' }))
  const saved = await run({ connectors: connectors.map((each, i) => ({ ...each, revision: preview[i].revision })) })
  expect(saved.map(({ outcome }) => outcome)).toEqual(['created', 'unchanged', 'changed', 'refused', 'refused'])
  expect((await api.get(changed)).body.revision).toBe(saved[2].revision)
})

test('an atomic batch saves nothing if one is refused, and a name given twice is refused', async ({ patchbay }) => {
  const [api, name] = [patchbay.api('engineer'), unique('atomic')]
  for (const body of [
    { connectors: [entry(name), entry('not a name')], atomic: true },
    { connectors: [entry(name), entry(name)] },
  ]) {
    const { items } = (await api.request('POST', BATCH, { body })).body
    expect(items.map(({ outcome }) => outcome)).toEqual(['refused', 'refused'])
    expect((await api.get(name)).status).toBe(404)
  }
})

test('a batch says why policy sends a connector to review', async ({ patchbay }) => {
  const connectors = [{ name: unique('wide'), config: quietSinkConfig({ 'topics.regex': 'payments.eu.*' }) }]
  const { body } = await patchbay.api('engineer').request('POST', BATCH, { body: { connectors, dryRun: true } })
  expect(body.items).toMatchObject([
    { outcome: 'requested', warnings: [{ key: 'topics.regex', message: expect.stringContaining('A bare dot') }] },
  ])
})
