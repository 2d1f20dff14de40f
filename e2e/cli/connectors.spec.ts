import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { quietSinkConfig } from '@/e2e/support/configs'
import { expect, timerConfig, unique } from '@/e2e/support/fixtures'
import { runCli } from '@/e2e/support/serve-process'
import { environment, test } from './shell'

const outcomes = ({ stdout }: { stdout: string }) =>
  JSON.parse(stdout).items.map(({ outcome }: { outcome: string }) => outcome)

test('a folder is applied, exported and rolled back, and a second apply changes nothing', async ({
  patchbay,
  connect,
  as,
  folder,
}) => {
  const [engineer, admin, api] = [as('engineer'), as('admin'), patchbay.api('engineer')]
  const stem = unique('cli')
  const [ticks, idle] = [`${stem}-a`, `${stem}-b`]
  const files = (secret: string) => ({
    'a.properties': Object.entries(timerConfig(`payments.${stem}`, { name: ticks, 'db.password': secret }))
      .map(([key, value]) => `${key}=${value}\n`)
      .join(''),
    'more/b.json': { name: idle, initial_state: 'PAUSED', config: timerConfig(`payments.${stem}`) },
    'README.md': 'Not a connector.',
  })
  const repository = folder('repository', files('first-secret'))
  const revisions = () => Promise.all([ticks, idle].map(async (name) => (await api.get(name)).body.revision))

  const [planned, rehearsed] = await Promise.all([
    engineer('diff', repository),
    engineer('apply', '--dry-run', repository),
  ])
  expect([planned.code, rehearsed.code], planned.stderr).toEqual([1, 0])
  expect(planned.stdout).toContain('+ db.password: [hidden]\n')
  expect(planned.stdout).toContain('+ (run state): paused\n')
  expect((await api.get(ticks)).status).toBe(404)

  const applied = await engineer('apply', repository, '--wait', '--comment', 'First\u001b[2J')
  expect(applied, applied.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining('2 created.') })
  expect([await connect.taskStates(ticks), await connect.state(idle)]).toEqual([['RUNNING'], 'PAUSED'])
  const [first] = await revisions()

  expect(await engineer('pause', ticks, '--wait')).toMatchObject({ code: 0, stdout: `${ticks}  paused\n` })
  expect([await connect.state(ticks), await connect.taskStates(ticks)]).toEqual(['PAUSED', ['PAUSED']])
  const before = await revisions()
  const again = await engineer('apply', repository, '--json', '--comment', 'Second')
  expect([again.code, outcomes(again)]).toEqual([0, ['unchanged', 'unchanged']])

  const exported = folder('exported', {})
  const [, archive] = await Promise.all([
    engineer('export', '--search', stem, '--format', 'strimzi', '--out', exported),
    engineer('export', ticks, idle),
  ])
  expect(readdirSync(exported)).toEqual([`${ticks}.yaml`, `${idle}.yaml`])
  expect(readFileSync(join(exported, `${ticks}.yaml`), 'utf8')).toContain('db.password: "[hidden]"')
  const [fromFolder, fromPipe, replacing] = await Promise.all([
    engineer('apply', exported, '--json'),
    runCli(['diff', '-'], { input: archive.stdout, env: environment(patchbay, 'visitor') }),
    engineer('export', ticks, '--format', 'strimzi', '--out', folder('edited', { [`${ticks}.yaml`]: '# Mine' })),
  ])
  expect([fromFolder.code, outcomes(fromFolder)]).toEqual([0, ['unchanged', 'unchanged']])
  expect(fromPipe).toMatchObject({ code: 0, stdout: '2 unchanged.\n' })
  expect(replacing).toMatchObject({ code: 2, stderr: expect.stringContaining('Pass --yes') })
  expect(await revisions()).toEqual(before)

  const rotated = await engineer('apply', folder('repository', files('second-secret')), '--json')
  expect(outcomes(rotated)).toEqual(['changed', 'unchanged'])
  expect(rotated.stdout).not.toContain('-secret')
  const [partial, needless, mistyped, ...typos] = await Promise.all([
    engineer('rollback', ticks, first, '--dry-run'),
    engineer('restart', idle, '--failed'),
    engineer('dif'),
    ...['list', 'export'].map((command) => engineer(command, '--team', 'paymnts')),
  ])
  expect(partial.stderr).toContain("db.password: Today's secret is kept.")
  expect(needless).toMatchObject({ code: 0, stdout: `${idle}  Nothing has failed.\n` })
  expect(mistyped.code).toBe(2)
  for (const typo of typos)
    expect(typo).toMatchObject({ code: 2, stderr: expect.stringContaining('no team "paymnts"') })
  const back = await engineer('rollback', ticks, first.slice(0, 7), '--secrets', 'revision')
  expect(back, back.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining('(another secret)') })

  const [history, listed, shown, restarted] = await Promise.all([
    engineer('history', ticks),
    engineer('list', '--search', stem),
    engineer('get', ticks),
    as('other-engineer')('restart', ticks),
  ])
  const actions = history.stdout.split('\n').map((line) => line.split(/ +/)[3])
  expect(actions).toEqual(['ACTION', 'rollback', 'edit', 'pause', 'create', undefined])
  expect(history.stdout).toContain('First\\u001b[2J')
  expect(listed.stdout).toMatch(new RegExp(`^NAME .*\n${ticks} +dev +payments +paused .*\n${idle} .*\n$`))
  expect(shown.stdout).toMatch(/^db\.password +\[hidden]$/m)
  expect(restarted).toMatchObject({ code: 2, stderr: expect.stringContaining(`error: ${ticks}: This needs`) })

  const [unasked, asked] = await Promise.all([admin('delete', ticks), engineer('delete', ticks, '--yes')])
  expect([unasked.code, asked.code, (await api.get(ticks)).body.state]).toEqual([2, 3, 'paused'])
  expect(asked.stdout).toContain(`${patchbay.url}/requests/`)
  expect((await admin('delete', ticks, '--yes', '--wait')).code).toBe(0)
  expect(await connect.has(ticks)).toBe(false)

  expect((await admin('release', idle, '--yes')).stdout).toBe(`${idle}  released\n`)
  const adopt = { body: { rules: [{ pattern: idle, team: 'growth' }], dryRun: true } }
  const adoptable = () => patchbay.api('admin').request('POST', '/api/v1/clusters/dev/adopt', adopt)
  await expect.poll(async () => (await adoptable()).body.items[0]?.outcome).toBe('ready')
  expect((await admin('adopt', `${idle}*`, '--team', 'growth')).code).toBe(0)
  expect((await api.get(idle)).body).toMatchObject({ team: 'growth', state: 'paused' })
  const reruns = await Promise.all(
    [`${idle}*`, 'no-such-*'].map((pattern) => admin('adopt', pattern, '--team', 'growth')),
  )
  expect(reruns.map(({ code }) => code)).toEqual([0, 2])
  await patchbay.api('admin').delete(idle)
})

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
