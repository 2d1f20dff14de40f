import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { RUN_STATES } from '@/lib/domain/connector/config'
import { NAME_PATTERN } from '@/lib/domain/connector/names'
import { EXPORT_FORMATS } from './export-formats'
import { readConnectors } from './read'
import { writeConnectors } from './write'

const TRAPS = ['no', 'null', '~', '007', '1.0', '<<', '__proto__', 'config', 'kind', 'items', '---', 'curl ', '\\u', '']
const text = fc.oneof(
  fc.constantFrom(...TRAPS),
  fc.string({ unit: fc.constantFrom(...TRAPS, ...' \t\n\r\f\0\\=:#!"\'{}[],&*$/é\u0085\u00a0\u2028\ufeff\ufffd😀') }),
  fc.string({ unit: 'binary' }),
)
const config = fc
  .tuple(fc.array(fc.tuple(text, text)), fc.constantFrom('1', '12', '007', '0', '${env:TASKS}'))
  .map(([entries, tasks]) => ({ ...Object.fromEntries(entries), 'tasks.max': tasks, 'connector.class': 'a.B$C' }))
const connectors = fc.uniqueArray(
  fc.record({
    name: fc.oneof(fc.stringMatching(NAME_PATTERN), fc.constantFrom('a', 'A', 'no', '007', '../a b')),
    cluster: fc.constantFrom('dev', 'prod'),
    state: fc.constantFrom(...RUN_STATES),
    config,
  }),
  { minLength: 1, maxLength: 4, selector: ({ name }) => name },
)

test.each(EXPORT_FORMATS)('what is exported as %s is imported unchanged', (format) => {
  const property = fc.property(connectors, (given) => {
    const read = readConnectors(writeConnectors(given, format).bytes).connectors
    expect(read.map(({ name, config, errors }) => [name, Object.entries(config).sort(), errors])).toEqual(
      given.map(({ name, config }) => [name, Object.entries(config).sort(), []]),
    )
    if (format !== 'properties')
      expect(read.map(({ state }) => state ?? 'running')).toEqual(given.map(({ state }) => state))
  })
  fc.assert(property, { seed: 4, numRuns: 200 })
})

test("Kubernetes' YAML 1.1 reads an exported resource's values as text", () => {
  const config = { 'connector.class': 'X', 'tasks.max': '2', on: 'no', id: '007' }
  const { bytes } = writeConnectors([{ name: '1', cluster: 'dev', state: 'paused', config }], 'strimzi')
  expect(parse(new TextDecoder().decode(bytes), { version: '1.1' })).toMatchObject({
    metadata: { name: '1', labels: { 'strimzi.io/cluster': 'dev' } },
    spec: { class: 'X', tasksMax: 2, state: 'paused', config: { on: 'no', id: '007' } },
  })
})

test("a resource is of Strimzi's v1, with a version pin in spec.version, and the pin is read back", () => {
  const config = { 'connector.class': 'X', 'connector.plugin.version': '3.10', topics: 't' }
  const { bytes } = writeConnectors([{ name: 'a', cluster: 'dev', state: 'running', config }], 'strimzi')
  const { apiVersion, spec } = parse(new TextDecoder().decode(bytes), { version: '1.1' })
  expect(apiVersion).toBe('kafka.strimzi.io/v1')
  expect(spec).toEqual({ class: 'X', version: '3.10', state: 'running', config: { topics: 't' } })
  expect(readConnectors(bytes).connectors).toEqual([expect.objectContaining({ config, warnings: [] })])
})

test.each([
  ['${env:TASKS}', true],
  ['4', false],
])('a resource with the tasks.max %s asks for spec.tasksMax: %s', (tasks, asks) => {
  const config = { 'connector.class': 'X', 'tasks.max': tasks }
  const { bytes } = writeConnectors([{ name: 'a', cluster: 'dev', state: 'running', config }], 'strimzi')
  expect(new TextDecoder().decode(bytes).startsWith('# Strimzi ignores tasks.max')).toBe(asks)
})
