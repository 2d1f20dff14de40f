import { expect, test } from 'vitest'
import { fieldsOf } from '@/lib/domain/catalog/card'
import { checkConfig } from '@/lib/domain/catalog/checks/check-config'
import { checkField } from '@/lib/domain/catalog/checks/field'
import { formConfig, toFormState } from '@/lib/domain/catalog/editing/form-state'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { s3Sink, s3Source } from './aws-s3'
import { sqsSink, sqsSource } from './aws-sqs'
import { WAIT_FOR_KAFKA } from './camel-classes'
import { BYTES_CONVERTER, STRING_CONVERTER } from './common'
import { sftpSink, sftpSource } from './sftp'

const bind = (card) => ({ card, binding: card.bindings[0] })
const configOf = (card, entries = {}) => toConfig(bind(card), { ...initialValues(bind(card)), ...entries })
const field = (card, id) => fieldsOf(bind(card)).find((each) => each.id === id)
const S3 = 'camel.kamelet.aws-s3-source.'

test('each source asks Camel to wait for Kafka', () => {
  for (const card of [s3Source, sqsSource, sftpSource]) expect(configOf(card)[WAIT_FOR_KAFKA.key]).toBe('true')
})

test('the S3 source moves what it reads, and cannot be saved without an archive', () => {
  const config = configOf(s3Source)
  expect(config).toMatchObject({ [`${S3}deleteAfterRead`]: 'true', [`${S3}moveAfterRead`]: 'true' })
  expect(checkConfig(config).map(({ key }) => key)).toContain(`${S3}destinationBucket`)
})

test('a stored S3 source that keeps its objects still does after another edit', () => {
  const stored = { 'connector.class': s3Source.bindings[0].class, [`${S3}deleteAfterRead`]: 'false' }
  const { values, rows } = toFormState(bind(s3Source), stored)
  const edited = formConfig(bind(s3Source), stored, { values: { ...values, delay: '5' }, rows })
  expect(edited).toEqual({ ...stored, [`${S3}delay`]: '5' })
})

test('the SQS cards make the user choose where no choice is safe for all', () => {
  for (const each of [field(sqsSource, 'deleteAfterRead'), field(sqsSink, 'body')])
    expect(checkField(each, each.initial ?? '')).toBe('Choose one.')
  expect(toFormState(bind(sqsSink), configOf(sqsSink)).values.body).toBe('')
})

test('SQS messages are text, and bytes travel as Base64', () => {
  expect(configOf(sqsSource)['value.converter']).toBe(STRING_CONVERTER)
  expect(configOf(sqsSink, { body: 'text' })['value.converter']).toBe(STRING_CONVERTER)
  expect(configOf(sqsSink, { body: 'base64' })).toMatchObject({
    'value.converter': BYTES_CONVERTER,
    transforms: expect.stringMatching(/base64$/),
    'transforms.base64.spec': 'string',
  })
})

test('the SFTP source keeps its files, and one that deletes them forgets their names', () => {
  expect(configOf(sftpSource)['camel.kamelet.sftp-source.delete']).toBe('false')
  expect(configOf(sftpSource)).not.toHaveProperty(['camel.kamelet.sftp-source.idempotent'])
  expect(configOf(sftpSource, { delete: 'true' })['camel.kamelet.sftp-source.idempotent']).toBe('false')
})

test("trusting any server leaves the worker's known hosts alone", () => {
  const key = 'camel.kamelet.sftp-sink.useUserKnownHostsFile'
  expect(configOf(sftpSink, { strictHostKeyChecking: 'no' })[key]).toBe('false')
  expect(configOf(sftpSink)).not.toHaveProperty([key])
})

test('neither the card nor a record names an object or a file, so none is overwritten', () => {
  expect(configOf(s3Sink)).not.toHaveProperty(['camel.kamelet.aws-s3-sink.keyName'])
  for (const card of [s3Sink, sftpSink]) expect(configOf(card)['camel.map.headers']).toBe('false')
})

test.each([
  [s3Sink, 'bucketNameOrArn', ['acme.orders-1', 'arn:aws-cn:s3:::acme'], ['s3://acme', 'acme/in']],
  [s3Source, 'destinationBucket', ['acme'], ['arn:aws:s3:::acme']],
  [sqsSource, 'queueNameOrArn', ['a_b.fifo', 'arn:aws:sqs:eu-central-2:123456789012:a'], ['https://sqs.example/1/a']],
  [sqsSink, 'uriEndpointOverride', ['https://sqs.example:8443/a', 'http://[::1]:9000'], ['sqs.example']],
  [sqsSink, 'region', ['eu-central-2', 'auto'], ['Europe (Zurich)']],
])('%# takes real names, and refuses what none can hold', (card, id, good, bad) => {
  const fault = (text) => checkField(field(card, id), text)
  expect(good.filter(fault)).toEqual([])
  const spoilt = [...'+%&?# \n'].map((character) => `${good[0]}${character}a`)
  expect([...bad, ...spoilt].filter((text) => !fault(text))).toEqual([])
})
