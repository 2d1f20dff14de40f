import { timerConfig } from '@/e2e/support/configs'
import { expect, test, unique } from './fixtures'

test('configs in several partitions are copied into a registry, which a deployment then lists', async ({
  deploy,
  open,
  topics,
  kcat,
  produce,
  outsider,
}) => {
  const patchbay = await deploy({ start: false })
  const source = `${patchbay.topicPrefix}.legacy`
  const { registry } = patchbay.topics
  const [moved, gone, tied, broken, later] = [
    unique('moved'),
    unique('gone'),
    unique('tied'),
    unique('broken'),
    unique('later'),
  ]
  const now = Date.now()
  const record = (key: string, partition: number, age: number, extra: Record<string, string> | null) => ({
    key,
    partition,
    timestamp: String(now - age),
    value: extra && JSON.stringify(timerConfig('payments.ticks', extra)),
  })
  await open().createTopic(source, { partitions: 3 })
  await produce(
    source,
    record(moved, 0, 1000, { version: 'new', 'db.password': 'hunter2-literal' }),
    record(moved, 2, 2000, { version: 'old' }),
    record(gone, 1, 2000, {}),
    record(gone, 0, 1000, null),
    record(tied, 0, 1000, { version: 'zero' }),
    record(tied, 1, 1000, { version: 'one' }),
    { key: broken, value: 'password=hunter2-literal', headers: { token: 'hunter2-literal' } },
  )
  const copy = () => patchbay.cli('topic', 'compact', source, '--into', 'dev', '--yes')

  expect(await copy()).toMatchObject({ code: 0, stderr: expect.stringContaining(`${tied} (partition 1 of 0, 1)`) })
  const copied = await kcat.read(registry)
  expect(copied.map(({ key }) => key).sort()).toEqual([broken, moved, tied])
  expect(JSON.stringify(copied)).not.toContain('hunter2')
  expect(await topics.overrides(source)).toEqual({})

  // To the command, a registry that lacks one of the source's keys is an interrupted copy.
  await produce(source, record(later, 2, 0, {}))
  await (await outsider(`${patchbay.topicPrefix}.writer`)).send(registry, later, 'left open by a kill')
  expect(await copy()).toMatchObject({ code: 0, stdout: expect.stringContaining('Copied 1 connector ') })
  expect(await kcat.read(registry)).toMatchObject([...copied, { key: later }])

  await patchbay.start({ only: 'web' })
  // Until the plugin's definition has been read, any value might be a secret.
  await expect.poll(async () => (await patchbay.api('admin').get(moved)).body.config.version).toBe('new')
  const { items } = (await patchbay.api('admin').list()).body
  const listed = (name: string) => items.find((item: { name: string }) => item.name === name)
  expect([moved, tied, later, broken, gone].map((name) => listed(name)?.sync)).toEqual([
    'pending',
    'pending',
    'pending',
    'frozen',
    undefined,
  ])
  expect(listed(moved).config).toMatchObject({ version: 'new', 'db.password': '[hidden]' })
  expect(listed(tied).config.version).toBe('one')

  await kcat.produce(registry, moved, timerConfig('payments.ticks'))
  expect(await copy()).toMatchObject({ code: 1, stderr: expect.stringContaining(`no copy of ${source}`) })
})
