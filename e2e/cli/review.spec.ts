import { quietSinkConfig } from '@/e2e/support/configs'
import { expect, unique } from '@/e2e/support/fixtures'
import { test } from './shell'

test('a change that needs review exits with 3, and its request stays as it is', async ({ patchbay, as, folder }) => {
  const [engineer, reviewer, name] = [as('engineer'), patchbay.api('reviewer'), unique('cli-review')]
  const config = quietSinkConfig({ topics: `growth.${name}`, 'db.password': 'a-secret' })
  const repository = folder('repository', { 'sink.json': { name, config, initial_state: 'STOPPED' } })

  const first = await engineer('apply', repository, '--wait', '--json', '--comment', 'One merge')
  expect(first.code, first.stderr).toBe(3)
  const path = `/api/v1/requests/${JSON.parse(first.stdout).items[0].request}`
  const request = (await reviewer.request('GET', path)).body

  const second = await engineer('apply', repository, '--comment', 'The next merge')
  expect([second.code, second.stdout]).toEqual([3, expect.stringContaining(`/requests/${request.id}`)])
  expect((await reviewer.request('GET', path)).body).toEqual(request)
  await patchbay.api('engineer').request('POST', `${path}/withdraw`, { body: {} })
})
