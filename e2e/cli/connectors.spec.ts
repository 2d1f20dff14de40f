import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Api } from '@/e2e/support/api'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, timerConfig, unique } from '@/e2e/support/fixtures'
import { serialGroup } from '@/e2e/support/group'
import { runCli } from '@/e2e/support/serve-process'
import { type Command, commandAs, environment, test } from './shell'

const outcomes = ({ stdout }: { stdout: string }) =>
  JSON.parse(stdout).items.map(({ outcome }: { outcome: string }) => outcome)

const stem = unique('cli')
const [ticks, idle] = [`${stem}-a`, `${stem}-b`]
const files = (secret: string) => ({
  'a.properties': Object.entries(timerConfig(`payments.${stem}`, { name: ticks, 'db.password': secret }))
    .map(([key, value]) => `${key}=${value}\n`)
    .join(''),
  'more/b.json': { name: idle, initial_state: 'PAUSED', config: timerConfig(`payments.${stem}`) },
  'README.md': 'Not a connector.',
})

const group = serialGroup()
let patchbay: Deployment, api: Api, engineer: Command, admin: Command
/** The revision of `ticks` when it was created, and those of both connectors once it is paused. */
let first: string, before: string[]

const revisions = () => Promise.all([ticks, idle].map(async (name) => (await api.get(name)).body.revision))

test.beforeAll(({ patchbay: shared }) => {
  patchbay = group.keepConnectors(shared)
  api = patchbay.api('engineer')
  engineer = commandAs(patchbay, 'engineer')
  admin = commandAs(patchbay, 'admin')
})

test('diff and a dry run show what a folder would create, and create nothing', async ({ folder }) => {
  const repository = folder('repository', files('first-secret'))
  const [planned, rehearsed] = await Promise.all([
    engineer('diff', repository),
    engineer('apply', '--dry-run', repository),
  ])
  expect([planned.code, rehearsed.code], planned.stderr).toEqual([1, 0])
  expect(planned.stdout).toContain('+ db.password: [hidden]\n')
  expect(planned.stdout).toContain('+ (run state): paused\n')
  expect((await api.get(ticks)).status).toBe(404)
})

test('apply creates a folder’s connectors, and waits for their run states', async ({ folder, connect }) => {
  const repository = folder('repository', files('first-secret'))
  const applied = await engineer('apply', repository, '--wait', '--comment', 'First\u001b[2J')
  expect(applied, applied.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining('2 created.') })
  expect([await connect.taskStates(ticks), await connect.state(idle)]).toEqual([['RUNNING'], 'PAUSED'])
  first = (await revisions())[0]
})

test('pause waits until the tasks are paused', async ({ connect }) => {
  expect(await engineer('pause', ticks, '--wait')).toMatchObject({ code: 0, stdout: `${ticks}  paused\n` })
  expect([await connect.state(ticks), await connect.taskStates(ticks)]).toEqual(['PAUSED', ['PAUSED']])
})

test('a second apply changes nothing, and leaves a pause', async ({ folder }) => {
  const repository = folder('repository', files('first-secret'))
  before = await revisions()
  const again = await engineer('apply', repository, '--json', '--comment', 'Second')
  expect([again.code, outcomes(again)]).toEqual([0, ['unchanged', 'unchanged']])
})

test('an export hides secrets, replaces no file unasked, and applies as unchanged', async ({ folder }) => {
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
})

test('a changed password is applied, and not printed', async ({ folder }) => {
  const rotated = await engineer('apply', folder('repository', files('second-secret')), '--json')
  expect(outcomes(rotated)).toEqual(['changed', 'unchanged'])
  expect(rotated.stdout).not.toContain('-secret')
})

test('restarting what has not failed says so', async () => {
  expect(await engineer('restart', idle, '--failed')).toMatchObject({
    code: 0,
    stdout: `${idle}  Nothing has failed.\n`,
  })
})

test('a mistyped command or team exits with 2', async () => {
  const [mistyped, ...typos] = await Promise.all([
    engineer('dif'),
    ...['list', 'export'].map((command) => engineer(command, '--team', 'paymnts')),
  ])
  expect(mistyped.code).toBe(2)
  for (const typo of typos)
    expect(typo).toMatchObject({ code: 2, stderr: expect.stringContaining('no team "paymnts"') })
})

test('a rollback keeps today’s secret, unless it is told to take the revision’s', async () => {
  const partial = await engineer('rollback', ticks, first, '--dry-run')
  expect(partial.stderr).toContain("db.password: Today's secret is kept.")
  const back = await engineer('rollback', ticks, first.slice(0, 7), '--secrets', 'revision')
  expect(back, back.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining('(another secret)') })
})

test('history lists each change, and escapes a comment’s control characters', async () => {
  const history = await engineer('history', ticks)
  const actions = history.stdout.split('\n').map((line) => line.split(/ +/)[3])
  expect(actions).toEqual(['ACTION', 'rollback', 'edit', 'pause', 'create', undefined])
  expect(history.stdout).toContain('First\\u001b[2J')
})

test('list and get print tables, with secrets hidden', async () => {
  const [listed, shown] = await Promise.all([engineer('list', '--search', stem), engineer('get', ticks)])
  expect(listed.stdout).toMatch(new RegExp(`^NAME .*\n${ticks} +dev +payments +paused .*\n${idle} .*\n$`))
  expect(shown.stdout).toMatch(/^db\.password +\[hidden]$/m)
})

test('another team’s restart is refused', async () => {
  const restarted = await commandAs(patchbay, 'other-engineer')('restart', ticks)
  expect(restarted).toMatchObject({ code: 2, stderr: expect.stringContaining(`error: ${ticks}: This needs`) })
})

test('a deletion needs --yes, and an engineer’s becomes a request', async ({ connect }) => {
  const [unasked, asked] = await Promise.all([admin('delete', ticks), engineer('delete', ticks, '--yes')])
  expect([unasked.code, asked.code, (await api.get(ticks)).body.state]).toEqual([2, 3, 'paused'])
  expect(asked.stdout).toContain(`${patchbay.url}/requests/`)
  expect((await admin('delete', ticks, '--yes', '--wait')).code).toBe(0)
  expect(await connect.has(ticks)).toBe(false)
})

test('a released connector is adopted by pattern, and adopting it again is no error', async () => {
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
})
