import { expect, test } from 'vitest'
import { KAMELETS } from '@/lib/domain/catalog/camel/kamelets'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { kameletForm } from '@/lib/domain/catalog/generated/kamelet-form'
import { checkAws, warnRegion } from './aws'
import { checkKamelet } from './kamelet'

const config = (kamelet, properties) => ({
  'connector.class': kameletClass(kamelet).class,
  ...Object.fromEntries(Object.entries(properties).map(([key, value]) => [`camel.kamelet.${kamelet}.${key}`, value])),
})
const names = (errors) => errors.map(({ key }) => key.split('.').at(-1))

test('every AWS Kamelet takes a region that its own list lacks, in the form and on the server', () => {
  const regional = KAMELETS.filter(({ name, keys }) => /^aws/.test(name) && keys.some((key) => key.name === 'region'))
  expect(regional.length).toBeGreaterThan(20)
  for (const kamelet of regional) {
    const field = kameletForm(kamelet, []).fields.find(({ id }) => id.endsWith('.region'))
    expect(field).toMatchObject({ kind: 'text', suggestions: expect.arrayContaining(['eu-central-2']) })
    expect(names(checkKamelet(config(kamelet.name, { region: 'eu-central-2' })))).not.toContain('region')
    expect(names(checkKamelet(config(kamelet.name, { region: 'eu-centrl-2' })))).toContain('region')
  }
})

test.each([
  ['eu-centrl-2', 'eu-central-2'],
  ['us-east1', 'us-east-1'],
  ['EU-WEST-1', 'eu-west-1'],
  ['ap-south-2a', 'ap-south-2'],
])('the region %s is refused, with %s as its cure', (region, value) => {
  expect(checkAws(config('aws-s3-sink', { region }))).toMatchObject([{ fix: { value } }])
  expect(warnRegion(config('aws-s3-sink', { region }))).toEqual([])
})

test('a region that may be new is only doubted', () => {
  expect(checkAws(config('aws-sqs-sink', { region: 'eu-west-9' }))).toEqual([])
  expect(warnRegion(config('aws-sqs-sink', { region: 'eu-west-9' }))).toMatchObject([{ fix: { value: 'eu-west-1' } }])
})

test.each([{ region: 'aws-global' }, { region: '${file:/a:b}' }, { region: 'auto', overrideEndpoint: 'true' }])(
  '%o passes in silence',
  (properties) => {
    const given = config('aws-s3-source', properties)
    expect([...checkAws(given), ...warnRegion(given)]).toEqual([])
  },
)

const MOVE = { bucketNameOrArn: 'orders', moveAfterRead: 'true', destinationBucket: 'orders' }

test.each([
  [{}, ['destinationBucket']],
  [{ destinationBucketPrefix: 'done/' }, ['destinationBucket']],
  [{ bucketNameOrArn: 'arn:aws:s3:::orders' }, ['destinationBucket']],
  [{ prefix: 'in/' }, ['destinationBucketPrefix']],
  [{ prefix: 'in/', destinationBucketPrefix: 'in/done/' }, ['destinationBucketPrefix']],
  [{ prefix: 'RAW(in)', destinationBucketPrefix: 'invoices+old/' }, ['destinationBucketPrefix']],
  [{ prefix: 'a/a/', destinationBucketPrefix: 'a/' }, ['destinationBucketPrefix']],
  [{ prefix: 'in/', destinationBucketPrefix: 'done/' }, []],
  [{ prefix: 'data/in/', destinationBucketPrefix: 'data/' }, []],
  [{ prefix: '${file:/a:b}' }, []],
  [{ destinationBucket: 'archive' }, []],
  [{ moveAfterRead: 'false' }, []],
])('a move within one bucket with %o is refused at %o', (properties, keys) => {
  expect(names(checkAws(config('aws-s3-source', { ...MOVE, ...properties })))).toEqual(keys)
})

test.each([
  ['aws-sqs-sink', ['queueNameOrArn']],
  ['aws-sqs-fifo-sink', []],
  ['aws-sqs-source', []],
])('%s refuses a FIFO queue at %o', (kamelet, keys) => {
  expect(names(checkAws(config(kamelet, { queueNameOrArn: 'orders.fifo' })))).toEqual(keys)
})
