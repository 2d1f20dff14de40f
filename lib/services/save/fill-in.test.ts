import { describe, expect, test } from 'vitest'
import { checkHistory } from '@/lib/domain/catalog/schema-history'
import { warnHistoryTopic, warnServerId } from '@/lib/domain/catalog/warnings/debezium'
import { mapConfig } from '@/lib/domain/connector/config'
import { keepSecrets } from '@/lib/domain/secrets/kept-secrets'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { filledIn, withoutFilledIn } from './fill-in'

const HISTORY = 'schema.history.internal.'
const [ADDRESS, TOPIC] = [`${HISTORY}kafka.bootstrap.servers`, `${HISTORY}kafka.topic`]
const LOGINS = ['producer', 'consumer'].map((client) => `${HISTORY}${client}.sasl.jaas.config`)
const settings = {
  kafka: { brokers: ['registry:1', 'registry:2'] },
  clusters: { dev: {}, prod: { kafka: 'main' } },
  kafkaClusters: { main: { brokers: ['main:1'], properties: { 'sasl.jaas.config': 'of main' } } },
}
const [dev, prod] = ['dev', 'prod'].map((cluster) => ({ cluster, name: 'shop' }))
const typed = {
  'connector.class': 'io.debezium.connector.mysql.MySqlConnector',
  'database.hostname': 'db',
  'topic.prefix': 'payments.shop',
}
const stored = filledIn(settings, prod, typed, {})
const shown = mapConfig(stored, (value, key) => (LOGINS.includes(key) ? HIDDEN : value))

describe("Debezium's schema history", () => {
  test("gets a topic, and the address and login of Connect's Kafka cluster", () => {
    expect(stored).toMatchObject({
      [ADDRESS]: 'main:1',
      [TOPIC]: 'payments.shop.schema-history',
      [LOGINS[0]]: 'of main',
      [LOGINS[1]]: 'of main',
    })
    expect(filledIn(settings, dev, typed, {})[ADDRESS]).toBe('registry:1,registry:2')
    expect(checkHistory(stored)).toEqual([])
  })

  test("is never lent Patchbay's own login, and says what an admin has to set", () => {
    const secured = { ...settings, kafka: { ...settings.kafka, sasl: { mechanism: 'plain', password: 'own' } } }
    expect(checkHistory(filledIn(secured, dev, typed, {}))).toEqual([
      { key: ADDRESS, message: expect.stringContaining('clusters.NAME.kafka') },
    ])
  })

  test.each([ADDRESS, `${HISTORY}producer.bootstrap.servers`])('gives no login to an own address in %s', (key) => {
    expect(JSON.stringify(filledIn(settings, prod, { ...typed, [key]: 'other:1' }, {}))).not.toContain('of main')
    const edited = filledIn(settings, prod, { ...shown, [key]: 'other:1' }, stored)
    expect(keepSecrets(edited, stored, shown).errors.map((error) => error.key)).toEqual(LOGINS)
  })

  test("does not ask for the settings' login when the connector is copied, or its database moves", () => {
    expect(filledIn(settings, prod, shown, {})).toEqual(stored)
    const moved = filledIn(settings, prod, { ...shown, 'database.hostname': 'other' }, stored)
    expect(keepSecrets(moved, stored, shown).errors).toEqual([])
  })

  test("does not put the settings' login into a connection whose other settings have been changed", () => {
    const properties = { ...settings.kafkaClusters.main.properties, 'security.protocol': 'SASL_SSL' }
    const secured = { ...settings, kafkaClusters: { main: { brokers: ['main:1'], properties } } }
    const plain = { ...shown, [`${HISTORY}producer.security.protocol`]: 'SASL_PLAINTEXT' }
    expect(JSON.stringify(filledIn(secured, prod, plain, {}))).not.toContain('of main')
  })

  test("keeps a login of the connector's own", () => {
    const own = { ...stored, [LOGINS[0]]: 'own' }
    expect(keepSecrets(filledIn(settings, prod, shown, own), own, shown).config).toEqual(own)
  })

  test.each([
    { 'connector.class': 'io.debezium.connector.postgresql.PostgresConnector', 'topic.prefix': 'a' },
    { ...typed, 'database.server.id': '1', 'schema.history.internal': 'io.debezium.storage.file.FileSchemaHistory' },
  ])('is left out where it is not kept in Kafka', (config) => {
    expect(filledIn(settings, prod, config, {})).toEqual({ ...config, name: 'shop' })
  })
})

test('a MySQL source of Debezium 1, which chooses its own server id, is saved as it is', () => {
  const { 'topic.prefix': prefix, ...rest } = typed
  const old = { ...rest, 'database.server.name': prefix, name: 'shop' }
  expect(filledIn(settings, prod, old, old)).toEqual(old)
})

test("a promoted MySQL source gets the target's Kafka and a server id of its own", () => {
  const promoted = filledIn(settings, dev, withoutFilledIn(settings, prod, shown), {})
  expect(promoted).toEqual(filledIn(settings, dev, typed, {}))
  expect(promoted['database.server.id']).not.toBe(stored['database.server.id'])
})

test("a copy is warned of its original's server id and history topic, and the cures end both", () => {
  const others = () => [{ name: 'shop', config: stored }]
  const warnings = (config) => [...warnServerId(config, others), ...warnHistoryTopic(config, others)]
  const copy = { ...stored, 'topic.prefix': 'payments.copy' }
  const cures = warnings(copy).map(({ key, fix }) => [key, fix.value])
  expect(cures).toHaveLength(2)
  expect(
    warnings(filledIn(settings, { ...prod, name: 'copy' }, { ...copy, ...Object.fromEntries(cures) }, {})),
  ).toEqual([])
})
