import { expect, test } from 'vitest'
import { suggestKeys } from './suggest-keys'

const COMMON = [
  'tasks.max',
  'topics',
  'key.converter',
  'value.converter',
  'errors.tolerance',
  'batch.max.size',
  'host1',
]
const GENERIC = [...COMMON, 'camel.source.url', 'camel.source.component']
const KAMELET = [...GENERIC, 'camel.kamelet.timer-source.period', 'camel.kamelet.timer-source.message']
const said = (key, defined, others = {}) => suggestKeys({ ...others, [key]: '1' }, defined).map((e) => e.message)

test.each([
  ['task.max', 'tasks.max'],
  ['tasks_max', 'tasks.max'],
  ['tasksMax', 'tasks.max'],
  ['tpoics', 'topics'],
  ['errors.tolerence', 'errors.tolerance'],
  ['value.convertor', 'value.converter'],
  ['transforms.a.feild', 'transforms.a.field'],
  ['camel.kamelet.timer-source.peroid', 'camel.kamelet.timer-source.period'],
  ['camel.kamelet.timer.period', 'camel.kamelet.timer-source.period'],
  ['camel.source.endpoint.period', 'camel.kamelet.timer-source.period'],
  ['camel.component.timer.period', 'camel.kamelet.timer-source.period'],
])('%s is taken for %s', (key, meant) => {
  expect(said(key, [...KAMELET, 'transforms.a.field'])).toEqual([expect.stringContaining(`Did you mean "${meant}"?`)])
})

test.each([
  'name',
  'producer.override.linger.ms',
  'consumer.override.max.poll.records',
  'key.converter.schemas.enable',
  'source.cluster.bootstrap.servers',
  'source.consumer.topics',
  'topic.creation.default.partitions',
  'transforms.b.field',
  'camel.source.endpoint.period',
  'camel.component.salesforce.clientId',
  'batch.min.size',
  'host2',
])('%s raises no alarm', (key) => {
  expect(said(key, [...GENERIC, 'transforms.a.field'])).toEqual([])
})

test('a key of the other Camel generation is named as such, even without a twin', () => {
  expect(said('camel.source.path.timerName', KAMELET)[0]).toMatch(/older classes.*"camel.kamelet.timer-source."/)
  expect(said('camel.kamelet.timer-source.period', GENERIC)[0]).toMatch(/Kamelet classes/)
  expect(said('camel.kamelet.timer-source.period', GENERIC, { 'camel.source.url': 'kamelet:timer-source' })).toEqual([])
})
