import { expect, test } from 'vitest'
import { KAMELETS } from '@/lib/domain/catalog/camel/kamelets'
import { warnConfig } from './warn-config'

const keys = (config, others = []) => warnConfig(config, () => others).map(({ key }) => key)

const changing = KAMELETS.flatMap((kamelet) =>
  kamelet.keys
    .filter(({ name }) => /^(deleteAfterRead|markAsRead|delete)$/.test(name))
    .map((facts) => [facts.key, facts.default, kamelet.class]),
)

test.each(changing)('%s, which is %s by default, is warned of whenever it is on', (key, byDefault, name) => {
  const config = { 'connector.class': name }
  for (const unset of [config, { ...config, [key]: ' ' }])
    expect(keys(unset)).toEqual(byDefault === 'true' ? [key] : [])
  expect(keys({ ...config, [key]: 'TRUE ' })).toEqual([key])
  expect(keys({ ...config, [key]: 'false' })).toEqual([])
})

const debezium = (name, more = {}) => ({
  name,
  'connector.class': 'io.debezium.connector.postgresql.PostgresConnector',
  'database.hostname': 'db.example.com',
  ...more,
})

test.each([
  ['both take the default', {}, true],
  ['it names the default', { 'slot.name': 'debezium' }, true],
  ['it reads another database of the server', { 'database.dbname': 'other' }, true],
  ['it spells the server another way', { 'database.hostname': 'DB.example.com.', 'database.port': '5432' }, true],
  ['it has another slot', { 'slot.name': 'other' }, false],
  ['it is on another port', { 'database.port': '5433' }, false],
  ['it is on another host', { 'database.hostname': 'other.example.com' }, false],
  ['it is of another class', { 'connector.class': 'MySqlConnector' }, false],
])("another connector's slot, when %s", (_case, theirs, clashes) => {
  const warnings = warnConfig(debezium('mine'), () => [{ name: 'theirs', config: debezium('theirs', theirs) }])
  expect(warnings).toEqual(clashes ? [{ key: 'slot.name', message: expect.stringContaining('"theirs"') }] : [])
})

test('a connector of the same name on another Connect cluster can hold the slot', () => {
  expect(keys(debezium('mine'), [{ name: 'mine', config: debezium('mine') }])).toEqual(['slot.name'])
})
