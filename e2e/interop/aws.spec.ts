import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { awkward } from './awkward-text'
import type { AwsLogin } from './aws-front'
import { BINARY, expect, LOGIN, numbered, test, TEXT, TOO_LARGE } from './aws-sftp-worker'

const SECRETS = ['accessKey', 'secretKey', 'sessionToken']
const SESSION = { ...LOGIN, sessionToken: 'token' }
const QUICK = { delay: '200', waitTimeSeconds: '1', visibilityTimeout: '5' }
const loginOf = ({ accessKey, secretKey, sessionToken }: Record<string, string>) =>
  ({ accessKey, secretKey, sessionToken }) as AwsLogin
const sorted = (values: (Buffer | null)[]) => values.toSorted((a, b) => a!.compare(b!))
/** The AWS client tries a write four times by itself, so it takes more to need the card's retries. */
const OUTAGE = 6

test('the S3 sink stores each record intact in an object of its own', async ({ start, records, moto, aws }) => {
  const [bucket, front] = [await moto.bucket(), await aws()]
  const entries = { ...front.entries, bucketNameOrArn: `arn:aws:s3:::${bucket.name}` }
  const sink = await start('aws-s3-sink', entries)
  front.failWrites(OUTAGE)
  await records.produce(sink.topic, [BINARY, null, TEXT, TEXT])
  await expect.poll(bucket.keys).toHaveLength(3)
  expect(await sink.trace()).toBe('')

  // A new task, and another connector, count their records from the start again.
  await sink.stop()
  await sink.resume()
  await records.produce(sink.topic, ['later'])
  await start('aws-s3-sink', { ...entries, topics: sink.topic })
  const each = [BINARY, TEXT, TEXT, 'later'].map((value) => Buffer.from(value))
  await expect.poll(async () => sorted(await bucket.bodies())).toEqual(sorted([...each, ...each]))
})

test('the S3 cards use names and keys as typed', async ({ start, records, moto, aws, patchbay }) => {
  const [bucket, plain] = [await moto.bucket(), await aws(SESSION)]
  const place = { ...plain.entries, bucketNameOrArn: bucket.name }
  const names = { prefix: 'in', destinationBucketPrefix: 'done', destinationBucket: bucket.name, delay: '200' }
  const read = await awkward(patchbay, 'aws-s3-source', { ...place, ...names }, [
    ...['prefix', 'destinationBucketPrefix'],
    ...SECRETS,
  ])
  const write = await awkward(patchbay, 'aws-s3-sink', { ...place, keyName: 'out' }, ['keyName', ...SECRETS])
  await bucket.put(`${read.prefix}/1`, BINARY)
  await bucket.put('in-another-prefix', 'stays')

  const source = await start('aws-s3-source', { ...read, ...(await aws(loginOf(read))).entries })
  await start('aws-s3-sink', { ...write, ...(await aws(loginOf(write))).entries, topics: source.topic })
  const archived = `${read.destinationBucketPrefix}${read.prefix}/1`
  await expect.poll(bucket.keys).toEqual([archived, 'in-another-prefix', write.keyName])
  expect(await records.read(source.topic)).toEqual([BINARY])
  expect([await bucket.get(archived), await bucket.get(write.keyName!)]).toEqual([BINARY, BINARY])
})

test('the S3 source loses nothing to a pause or a restart, and then is quiet', async ({
  start,
  records,
  moto,
  aws,
}) => {
  const [bucket, archive, { entries }] = [await moto.bucket(), await moto.bucket(), await aws()]
  const [before, during] = [[TEXT, ...numbered('before', 40)], numbered('during', 10)]
  const put = async (texts: string[]) => {
    for (const text of texts) await bucket.put(text.replace('\n', ' '), text)
  }
  await put(before)
  const places = { bucketNameOrArn: bucket.name, destinationBucket: archive.name }
  const source = await start('aws-s3-source', { ...entries, ...places, delay: '300', maxMessagesPerPoll: '2' })
  await expect.poll(archive.keys).not.toEqual([])
  await source.pause()
  await put(during)
  await source.restart()
  await source.resume()
  await source.restart()
  await expect.poll(bucket.keys).toEqual([])
  const arrived = await records.texts(source.topic)
  expect(new Set(arrived)).toEqual(new Set([...before, ...during]))
  expect(await archive.keys()).toHaveLength(before.length + during.length)

  await bucket.put('last', 'last')
  await expect.poll(() => records.texts(source.topic)).toEqual([...arrived, 'last'])
})

test('with our image, an object that Kafka refuses is not deleted', async ({ start, moto, aws }) => {
  const [bucket, { entries }] = [await moto.bucket(), await aws()]
  await bucket.put('a-small', 'small')
  const places = { bucketNameOrArn: bucket.name, moveAfterRead: 'false', delay: '200' }
  const source = await start('aws-s3-source', { ...entries, ...places })
  await expect.poll(bucket.keys).toEqual([])
  await bucket.put('large', TOO_LARGE)
  await expect.poll(source.trace).toContain('RecordTooLargeException')
  await source.stop()
  expect((await bucket.get('large')).equals(TOO_LARGE)).toBe(true)
})

test('the SQS sink sends text as it is, and bytes as Base64', async ({ start, records, moto, aws, patchbay }) => {
  const [texts, bytes, front] = [await moto.queue(), await moto.queue(), await aws(SESSION)]
  const typed = { ...front.entries, queueNameOrArn: texts.name, body: 'text' }
  const entries = await awkward(patchbay, 'aws-sqs-sink', typed, SECRETS)
  const textSink = await start('aws-sqs-sink', { ...entries, ...(await aws(loginOf(entries))).entries })
  const bytesSink = await start('aws-sqs-sink', { ...front.entries, queueNameOrArn: bytes.arn, body: 'base64' })
  front.failWrites(OUTAGE)
  await records.produce(textSink.topic, [null, TEXT])
  await records.produce(bytesSink.topic, [null, BINARY])
  await expect.poll(texts.receive).toEqual([TEXT])
  await expect.poll(bytes.receive).toEqual([BINARY.toString('base64')])
  expect([await textSink.trace(), await bytesSink.trace()]).toEqual(['', ''])
})

test('with our image, the SQS source loses nothing to a pause or a restart', async ({
  start,
  records,
  moto,
  aws,
  patchbay,
}) => {
  const [queue, plain] = [await moto.queue(), await aws(SESSION)]
  const typed = { ...plain.entries, ...QUICK, queueNameOrArn: queue.name, deleteAfterRead: 'true' }
  const entries = await awkward(patchbay, 'aws-sqs-source', { ...typed, maxMessagesPerPoll: '2' }, SECRETS)
  const [before, during] = [[TEXT, ...numbered('before', 40)], numbered('during', 10)]
  for (const text of before) await queue.send(text)
  const source = await start('aws-sqs-source', { ...entries, ...(await aws(loginOf(entries))).entries })
  await expect.poll(queue.size).toBeLessThan(before.length)
  await source.pause()
  for (const text of during) await queue.send(text)
  await source.restart()
  await source.resume()
  await source.restart()
  await expect.poll(queue.size).toBe(0)
  expect(new Set(await records.texts(source.topic))).toEqual(new Set([...before, ...during]))
})

test("an admin's connector signs in with a profile on the worker", async ({
  start,
  records,
  moto,
  aws,
  patchbay,
  home,
}) => {
  const [queue, front] = [await moto.queue(), await aws()]
  const login = { login: 'profile', profileCredentialsName: 'etl' }
  const typed = { ...front.entries, ...login, queueNameOrArn: queue.name, body: 'text' }
  const entries = await awkward(patchbay, 'aws-sqs-sink', typed, ['profileCredentialsName'], 'admin')
  const keys = `aws_access_key_id=${LOGIN.accessKey}\naws_secret_access_key=${LOGIN.secretKey}\n`
  await mkdir(join(home, '.aws'))
  await writeFile(join(home, '.aws/credentials'), `[${entries.profileCredentialsName}]\n${keys}`)
  const sink = await start('aws-sqs-sink', entries, { account: 'admin' })
  await records.produce(sink.topic, [TEXT])
  await expect.poll(queue.receive).toEqual([TEXT])
})
