import { expect, test } from 'vitest'
import { allowedCamelKeys } from '@/lib/domain/catalog/camel/allowed-keys'
import { findKamelet, KAMELETS } from '@/lib/domain/catalog/camel/kamelets'
import { checkKamelet, kameletSecretKeys } from '@/lib/domain/catalog/checks/kamelet'
import { formConfig, toFormState } from '@/lib/domain/catalog/editing/form-state'
import { initialValues, toConfig, toValues } from '@/lib/domain/catalog/mapping'
import { fieldFromDefinition } from './fields'
import { generateCard } from './generate-card'

const key = (name, more = {}) => ({
  name,
  type: 'STRING',
  required: false,
  defaultValue: null,
  importance: 'LOW',
  documentation: '',
  group: null,
  order: -1,
  displayName: name,
  dependents: [],
  ...more,
})
const COMMON = [
  key('name', { required: true }),
  key('connector.class', { required: true }),
  key('connector.plugin.version', { defaultValue: '4.3.1', group: 'Common', importance: 'HIGH' }),
  key('tasks.max', { type: 'INT', defaultValue: '1', group: 'Common', importance: 'HIGH' }),
  key('value.converter', { type: 'CLASS', group: 'Common' }),
  key('topics', { type: 'LIST', defaultValue: 'test' }),
  key('transforms'),
  key('errors.tolerance', { defaultValue: 'none' }),
]
const generate = (name, type, keys) => generateCard({ class: name, type, version: '1' }, [...COMMON, ...keys], [])
const sink = generate('com.acme.AcmeSinkConnector', 'sink', [
  key('topics.regex'),
  key('retries', { type: 'INT', defaultValue: '3', group: 'Writes' }),
  key('mode', { importance: 'HIGH', defaultValue: 'insert' }),
  key('api.token'),
  key('url', { required: true }),
])

test.each([
  [{ type: 'PASSWORD', defaultValue: '[hidden]' }, { kind: 'secret' }],
  [
    { type: 'LONG', defaultValue: '5' },
    { kind: 'number', placeholder: '5' },
  ],
  [{ type: 'BOOLEAN', defaultValue: 'false' }, { kind: 'switch' }],
  [{ type: 'BOOLEAN', defaultValue: 'true' }, { kind: 'choice' }],
  [{ documentation: 'Use <code>a</code>.<p>Or ``b``.' }, { label: 'SSL mode', help: 'Use a. Or b.' }],
])('a key defined as %j gets the field %j', (definition, field) => {
  expect(fieldFromDefinition(key('ssl.mode', definition))).toMatchObject(field)
})

test("required and important keys lead, the rest are folded by group, and the common sections' are left out", () => {
  expect(sink.card.fields.map(({ id, section, group }) => `${id}: ${section ?? `(${group})`}`)).toEqual([
    'topicsBy: Read from',
    'topics: Read from',
    'topics.regex: Read from',
    'url: Settings',
    'mode: Settings',
    'api.token: (More options)',
    'connector.plugin.version: (Common)',
    'tasks.max: (Common)',
    'value.converter: (Common)',
    'retries: (Writes)',
  ])
  expect(sink.card.fields.find(({ id }) => id === 'api.token').kind).toBe('secret')
})

test('no default is saved', () => {
  expect(toConfig(sink, initialValues(sink))).toEqual({ 'connector.class': 'com.acme.AcmeSinkConnector' })
})

test('a sink takes topics or a pattern, and a config with both or with odd values is kept as it is', () => {
  const stored = { 'connector.class': 'AcmeSink', topics: 'a', 'topics.regex': 'b.*', url: ' x ', mode: '', own: '1' }
  expect(formConfig(sink, stored, toFormState(sink, stored))).toEqual(stored)
  const values = { ...initialValues(sink), topics: 'a', 'topics.regex': 'b.*' }
  expect(toConfig(sink, values)).not.toHaveProperty(['topics.regex'])
  expect(toConfig(sink, { ...values, topicsBy: 'pattern' })).not.toHaveProperty('topics')
})

test("every Kamelet's form asks for what the server insists on, loses nothing, and allows no foreign Camel key", () => {
  expect(KAMELETS).toHaveLength(182)
  for (const { class: name, direction, keys } of KAMELETS) {
    const bound = generate(name, direction, [key(`camel.${direction}.url`)])
    const values = initialValues(bound)
    const required = bound.card.fields.filter((field) => field.required && !/^topics.|consumedQuery$/.test(field.id))
    const missing = checkKamelet(toConfig(bound, values)).map((error) => error.key)
    // The Kamelet has a default for what happens after reading, so only the form insists on a choice.
    const insisted = required
      .filter(({ label }) => !['After reading', 'Rows that were read'].includes(label))
      .map(({ id }) => id)
    expect(missing).toEqual(insisted.filter((id) => id !== 'topics' || direction === 'source'))

    for (const { id, choices, suggestions } of required) values[id] = choices?.[0].value ?? suggestions?.[0] ?? '1'
    const config = toConfig(bound, values)
    expect(checkKamelet(config)).toEqual([])
    expect(toValues(bound, config)).toEqual(values)
    expect(config['value.converter']).toMatch(/(String|ByteArray)Converter$/)
    expect(allowedCamelKeys(bound).has(`camel.${direction}.url`)).toBe(false)
    const masked = bound.card.fields.filter(({ kind }) => kind === 'secret' || kind === 'key-file').map(({ id }) => id)
    expect(masked).toEqual(expect.arrayContaining(keys.filter(({ secret }) => secret).map((each) => each.key)))
  }
})

test("a Kamelet's allowed values and untyped secrets are known to the server", () => {
  const mode = 'camel.kamelet.sftp-sink.fileExist'
  const faults = (value) =>
    checkKamelet({ 'connector.class': 'CamelSftpsinkSink', [mode]: value }).filter((error) => error.key === mode)
  expect(faults('Replace')).toMatchObject([{ message: expect.stringContaining('Override') }])
  expect([...faults('Append'), ...faults('${file:/a:mode}')]).toEqual([])
  expect(findKamelet('CamelAwss3sinkSinkConnector').artifact).toMatch(/:camel-aws-s3-sink-kafka-connector$/)
  const passphrase = 'camel.kamelet.scp-sink.privateKeyPassphrase'
  expect(kameletSecretKeys({ [passphrase]: 'x', [mode]: 'y' })).toEqual([passphrase])
})
