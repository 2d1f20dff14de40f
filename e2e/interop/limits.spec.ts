import { stringify } from 'yaml'
import { storeOptions } from '@/e2e/bench/bench'
import { typicalConnector } from '@/e2e/bench/configs'
import { range } from '@/e2e/bench/measure'
import { HEAP, INPUTS } from '@/e2e/limits/inputs'
import { expect, test } from '@/e2e/support/fixtures'
import { runCli } from '@/e2e/support/serve-process'
import { openStore } from '@/prisma-free-state'

test.describe.configure({ timeout: 600_000 })

for (const [title, { settings, prepare, send }] of Object.entries(INPUTS))
  test(`no process runs out of memory on ${title}`, async ({ deploy, stack }) => {
    const target = { patchbay: await deploy({ settings, start: false }), store: openStore(storeOptions(stack.brokers)) }
    await target.patchbay.start({ only: 'web', env: HEAP.web })
    await prepare?.(target)
    await target.store.close()
    await send(target)
    expect(target.patchbay.processes.filter((each) => !each.isRunning())).toEqual([])
  })

const convert = (input: string) => runCli(['convert', '-'], { input, env: HEAP.web })

test('convert reads 15 MiB of YAML for 10,000 connectors', async () => {
  const more = Object.fromEntries(range(24).map((key) => [`option.${key}`, 'a value']))
  const connectors = range(10_000)
    .map(typicalConnector)
    .map(({ name, config }) => ({ name, config: { ...config, ...more } }))
  const input = stringify(connectors)
  expect(input.length / 2 ** 20).toBeGreaterThan(14.9)
  const { code, stdout, stderr } = await convert(input)
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(JSON.parse(stdout).map(({ config }) => config['option.23'])).toEqual(range(10_000).map(() => 'a value'))
})

const YAML_START = 'name: a\nconfig:\n  connector.class: A\n'
const filled = (piece: string) => piece.repeat((15 * 2 ** 20) / piece.length)

for (const [what, input, limit] of [
  ['60 MiB', () => filled('- a\n').repeat(4), '16 MiB'],
  ['a YAML list of millions', () => filled('- a\n'), '1,000,000 values'],
  ['millions of YAML documents', () => filled('---\na: b\n'), '1,000,000 values'],
  ['millions in YAML brackets', () => `${YAML_START}  b: [${filled('a,')}a]\n`, '500,000 words'],
  ['millions of YAML comments', () => YAML_START + filled('#\n'), '500,000 words'],
  ['a JSON list of millions', () => `[${filled('[],')}[]]`, '1,000,000 values'],
  ['millions of properties', () => filled('a=b\n'), '1,000,000 values'],
] as const)
  test(`convert refuses ${what}, and names the limit`, async () => {
    expect(await convert(input())).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(limit) })
  })
