import { expect, test } from 'vitest'
import { ADMIN, ENGINEER, openTestApps, sink } from '@/lib/entry/server/test-support'
import { saveConnector } from '@/lib/services/connectors/save'
import { knownSecrets } from './known-secrets'

const key = { cluster: 'dev', name: 'orders' }

test('huge later values do not push a former password out', async () => {
  const { app } = await openTestApps()
  for (const pin of ['first-password', 'a'.repeat(200_000), 'b'.repeat(62_139), 'last-password'])
    await saveConnector(app, ENGINEER, key, { config: sink({ 'acme.pin': pin }) })
  expect(await knownSecrets(app, key)).toEqual(expect.arrayContaining(['first-password', 'last-password']))
})

test("one engineer's marks cannot grow for ever, and those that stand are kept", async () => {
  const { app } = await openTestApps()
  async function save(round: number, caller = ENGINEER, more = {}) {
    const markedSecret = Array.from({ length: 200 }, (_, at) => `${round}.${at}.${'k'.repeat(480)}`)
    const config = sink({ ...Object.fromEntries(markedSecret.map((each) => [each, 'v'])), ...more })
    await app.history.catchUp()
    return (await saveConnector(app, caller, key, { config, markedSecret })).outcome
  }
  for (let round = 0; round < 36; round++) await save(round)
  await expect(save(36)).rejects.toThrow('4 MiB')
  expect([await save(35, ENGINEER, { other: 'change' }), await save(36, ADMIN)]).toEqual(['changed', 'changed'])
})
