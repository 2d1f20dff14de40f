import { expect, test } from 'vitest'
import { KAMELETS } from '@/lib/domain/catalog/camel/kamelets'
import { checkField } from '@/lib/domain/catalog/checks/field'
import { findHazards } from '@/lib/domain/catalog/hazards/hazards'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { generateCard } from './generate-card'

function generated(name) {
  const kamelet = KAMELETS.find((each) => each.name === name)
  const bound = generateCard({ class: kamelet.class, type: kamelet.direction, version: '4.18.0' }, [], [])
  const field = (end) => bound.card.fields.find(({ id }) => id.endsWith(end))
  return { field, config: toConfig(bound, initialValues(bound)) }
}

test.each([
  ['cron', 'String', undefined],
  ['counter', 'String', undefined],
  ['mail-imap', 'String', undefined],
  ['mysql', 'ByteArray', undefined],
  ['azure-storage-blob-changefeed', 'ByteArray', undefined],
  ['jms-amqp-10', 'ByteArray', 'toBytes'],
  ['ftp', 'ByteArray', 'toBytes'],
])('%s-source writes with %sConverter, after the transform %s', (name, kind, transforms) => {
  const { config } = generated(`${name}-source`)
  expect(config['value.converter']).toMatch(new RegExp(`\\.${kind}Converter$`))
  expect(config.transforms).toBe(transforms)
})

test.each([
  ...['minio', 'ftp', 'ftps', 'http-secured', 'mqtt5', 'azure-storage-blob-append'].map((name) => [name, 'ByteArray']),
  ...['couchbase', 'splunk-hec', 'redis', 'azure-storage-queue'].map((name) => [name, 'String']),
])('%s-sink reads with %sConverter, skips tombstones and retries', (name, kind) => {
  const { config } = generated(`${name}-sink`)
  expect(config['value.converter']).toMatch(new RegExp(`\\.${kind}Converter$`))
  expect(config).toMatchObject({ transforms: 'skipTombstones', 'camel.error.handler.max.redeliveries': '5' })
  expect(findHazards(config)).toEqual([])
})

test.each(['minio-source', 'ceph-source', 'aws-s3-event-based-source'])('%s asks what to do after reading', (name) => {
  const field = generated(name).field('deleteAfterRead')
  expect(checkField(field, field.initial ?? '')).toBe('Choose one.')
})

test.each(['ftp-source', 'ftps-sink'])('%s transfers files as they are', (name) => {
  expect(generated(name).config[`camel.kamelet.${name}.binary`]).toBe('true')
})

test('a source that repeats its query polls once a minute', () => {
  expect(generated('mysql-source').config['camel.kamelet.mysql-source.delay']).toBe('60000')
})

test('a source whose body is a stream writes to one topic', () => {
  expect(checkField(generated('ftp-source').field('topics'), 'a,b')).toMatch(/one topic/)
  expect(checkField(generated('cron-source').field('topics'), 'a,b')).toBeUndefined()
})
