import { writeFile } from 'node:fs/promises'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test as base } from '@/e2e/support/fixtures'
import { cliPath } from '@/e2e/support/serve-process'
import { startChild } from '@/lib/entry/demo/child'
import { aclsIn, grant } from './acls'
import { unsecuredJwt } from './fronts'

/** Settings that sign in to Kafka as a user of their own, who is named like their topic prefix and may do nothing. */
const test = base.extend<{ guarded: Deployment }>({
  async guarded({ deploy, stack }, use) {
    const patchbay = await deploy({ start: false })
    const sasl = { mechanism: 'oauthbearer', tokenFile: `${patchbay.dir}/token` }
    await writeFile(sasl.tokenFile, unsecuredJwt(patchbay.topicPrefix))
    const brokers = stack.secure.brokers.SASL_PLAINTEXT
    await patchbay.configure(({ kafka }) => Object.assign(kafka, { brokers, sasl }))
    await use(patchbay)
  },
})

test('topic inspect and compact work with exactly the documented ACLs', async ({ guarded, topics, kcat }) => {
  const user = guarded.topicPrefix
  const topic = `${user}.legacy`
  const acls = aclsIn('migrating.md', 'migrator', user, () => topic)
  await topics.create(topic)
  await kcat.produce(topic, 'key', 'value')

  await grant(topics, acls.slice(0, -1))
  const [inspected, denied] = await Promise.all([
    guarded.cli('topic', 'inspect', topic, '--json'),
    guarded.cli('topic', 'compact', topic, '--yes'),
  ])
  expect(inspected.code, inspected.stderr).toBe(0)
  expect(JSON.parse(inspected.stdout)).toMatchObject({ records: 1 })
  expect(denied).toMatchObject({ code: 1, stderr: expect.stringContaining('ACLs deny') })

  await grant(topics, acls.slice(-1))
  const compacted = await guarded.cli('topic', 'compact', topic, '--yes')
  expect(compacted.code, compacted.stderr).toBe(0)
  expect(await topics.overrides(topic)).toEqual({ 'cleanup.policy': 'compact', 'retention.ms': '-1' })
})

test('enrich works with exactly the documented ACLs', async ({ guarded, topics, kcat }) => {
  const user = guarded.topicPrefix
  const named = (resource: string) => `${user}.${resource}`
  const [input, table, output, group] = ['logs', 'users', 'logs.enriched', 'GROUP'].map(named)
  await Promise.all([topics.create(input!), topics.create(table!, { 'cleanup.policy': 'compact' })])
  await Promise.all([
    kcat.produce(table!, '1', '{"name":"one"}'),
    kcat.produceAll(input!, [
      ['good', { id: 1 }],
      ['bad', 'no JSON'],
    ]),
    grant(topics, aclsIn('enrichment.md', 'enricher', user, named)),
  ])

  const flags = { config: guarded.settingsFile, input, table, output, group, on: 'id', as: 'user' }
  const args = [cliPath(), 'enrich', ...Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, value!])]
  const enricher = startChild({ name: 'enrich', command: process.execPath, args, log: `${guarded.dir}/enrich.log` })
  try {
    const deadLetter = `${output}.dead-letter`
    await enricher.waitUntil(async () => (await topics.list()).includes(deadLetter))
    await expect.poll(() => kcat.read(output!)).toMatchObject([{ value: '{"id":1,"user":{"name":"one"}}' }])
    await expect.poll(() => kcat.read(deadLetter)).toMatchObject([{ key: 'bad' }])
  } finally {
    await enricher.stop()
  }
})
