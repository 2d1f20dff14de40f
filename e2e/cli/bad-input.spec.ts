import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { startFaultProxy } from '@/e2e/support/fault-proxy'
import { expect, timerConfig, unique } from '@/e2e/support/fixtures'
import { call } from '@/e2e/support/http'
import { freePort } from '@/e2e/support/ports'
import { cliPath, runCli } from '@/e2e/support/serve-process'
import { environment, test } from './shell'

const fleet = (stem: string, size: number, extra: Record<string, string> = {}) =>
  Object.fromEntries(
    Array.from({ length: size }, (_, index) => {
      const name = `${stem}-${String(index).padStart(3, '0')}`
      return [`${name}.json`, { name, config: timerConfig('payments.fleet', extra) }]
    }),
  )

test('a bad file, server, token or flag gets one line and exit code 2', async ({ patchbay, stack, as, folder }) => {
  const [engineer, stem, env] = [as('engineer'), unique('cli-bad'), environment(patchbay, 'engineer')]
  const good = folder('good', fleet(stem, 1))
  const closed = `http://127.0.0.1:${await freePort()}`
  const foreign = { name: `${stem}-foreign`, config: timerConfig('growth.ticks') }

  const [broken, refused, ...others] = await Promise.all([
    engineer('apply', folder('broken', { ...fleet(stem, 49), 'z.json': '{\n"name": }' })),
    engineer('apply', folder('refused', { ...fleet(stem, 1), 'z.json': foreign })),
    engineer('diff', good, '--url', closed),
    engineer('diff', good, '--url', stack.connect),
    runCli(['apply', good], { env: { ...env, PATCHBAY_TOKEN: 'not-a-token' } }),
    engineer('diff', good, '--cluster', 'nowhere'),
    engineer('diff'),
    engineer('--json', 'diff', good),
  ])
  expect(broken).toMatchObject({ code: 2, stdout: '' })
  expect(broken.stderr).toMatch(/^error: \S+z\.json: line 2.*\nNothing was saved\.\n$/m)
  expect(refused).toMatchObject({ code: 2, stdout: expect.stringContaining('1 refused, 1 not saved.') })
  expect(refused.stderr).toMatch(/^error: \S+z\.json: \S+-foreign: topics: .*\nNothing was saved\.\n$/m)
  expect(others.map(({ code, stderr }) => [code, stderr])).toEqual(
    [
      `Cannot reach ${closed}: the connection was refused`,
      `${stack.connect} is not Patchbay`,
      'refused the token.*Nothing was saved',
      'There is no cluster "nowhere".*: dev',
      'missing required argument',
      'unknown option',
    ].map((words) => [2, expect.stringMatching(new RegExp(`^.*${words}.*\n$`))]),
  )
  expect((await patchbay.api('admin').list({ q: stem })).body.total).toBe(0)
})

test('a template that was not filled in replaces no password', async ({ patchbay, connect, as, folder }) => {
  const [api, name] = [patchbay.api('admin'), unique('cli-template')]
  const url = (password: string) => `jdbc:postgresql://127.0.0.1/db?password=${password}`
  const working = { 'db.password': 'made-up', 'db.url': url('made-up'), note: 'made-up' }
  const config = timerConfig('payments.template', working)
  const { revision } = (await api.put(name, { config, markedSecret: ['note'], state: 'stopped' })).body
  const templates = { 'db.password': '{{ vault_db_password }}', 'db.url': url('${DB_PASSWORD}'), note: '${note}' }
  for (const [key, value] of Object.entries(templates)) {
    const run = await as('admin')('apply', folder(key, { 'a.json': { name, config: { ...config, [key]: value } } }))
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining(`${key}: This secret holds a variable`) })
  }
  expect((await api.get(name)).body.revision).toBe(revision)
  await expect.poll(() => connect.config(name)).toMatchObject(working)
})

test('an apply that loses its answer says so, and one that Connect cannot run says why', async ({
  patchbay,
  as,
  folder,
}) => {
  const [admin, name] = [as('admin'), unique('cli-lost')]
  const config = timerConfig('payments.lost', { 'camel.source.url': 'nosuch:component' })
  const repository = folder('repository', { 'a.json': { name, config } })
  const proxy = await startFaultProxy(patchbay.url)
  const headers = { authorization: `Bearer ${patchbay.tokens.admin}` }
  proxy.on({}, async ({ method, path, body }) => {
    const answer = await call(method, patchbay.url + path, { body: body || undefined, headers })
    return method === 'POST' && !JSON.parse(body).dryRun ? 'drop' : answer
  })
  const lost = await admin('apply', repository, '--team', 'growth', '--url', proxy.url).finally(proxy.close)
  expect(lost, lost.stderr).toMatchObject({ code: 5, stdout: expect.stringMatching(`${name} +unknown`) })

  // While it is being restarted, it would not be failed.
  const api = patchbay.api('admin')
  await api.request('PUT', `${api.path(name)}/auto-restart`, { body: { enabled: false } })
  await expect.poll(async () => (await api.get(name)).body).toMatchObject({ sync: 'synced', health: 'failed' })
  const again = await admin('apply', repository, '--team', 'payments', '--timeout', '1')
  expect(again).toMatchObject({ code: 4, stdout: expect.stringContaining('1 unchanged.') })
  expect(again.stderr).toMatch(/It stays with growth[^]*Its health is failed\. .*nosuch/)
  await api.delete(name)
})

test('large output arrives whole, and a reader that leaves is no error', async ({ patchbay, folder }) => {
  const args = ['diff', '--json', folder('large', fleet(unique('cli-large'), 2, { remark: 'word '.repeat(40_000) }))]
  const env = environment(patchbay, 'admin')
  const deserted = spawn(process.execPath, [cliPath(), ...args], { env })
  deserted.stdout.destroy()

  const [whole, stderr, [code]] = await Promise.all([
    runCli(args, { env }),
    text(deserted.stderr),
    once(deserted, 'close'),
  ])
  expect(whole.stdout.length, whole.stderr).toBeGreaterThan(400_000)
  expect([whole.code, JSON.parse(whole.stdout).items.length]).toEqual([1, 2])
  expect([code, stderr]).toEqual([1, expect.not.stringMatching(/EPIPE|Cannot write/)])
})
