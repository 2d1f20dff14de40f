import { expect, numbered, test, TOO_LARGE } from './aws-sftp-worker'

/** Patchbay cannot see whether a plugin has camel-management, so the cards' defaults have to be safe without it. */
test.use({ stockPlugins: true })

test("an object that Kafka refuses survives under the card's defaults, and only under them", async ({
  start,
  moto,
  aws,
}) => {
  const [moved, archive, deleted] = [await moto.bucket(), await moto.bucket(), await moto.bucket()]
  const { entries } = await aws()
  for (const bucket of [moved, deleted]) await bucket.put('large', TOO_LARGE)
  const sources = [
    await start('aws-s3-source', { ...entries, bucketNameOrArn: moved.name, destinationBucket: archive.name }),
    await start('aws-s3-source', { ...entries, bucketNameOrArn: deleted.name, moveAfterRead: 'false' }),
  ]
  for (const source of sources) await expect.poll(source.trace).toContain('RecordTooLargeException')
  await expect.poll(archive.keys).toEqual(['large'])
  expect((await archive.get('large')).equals(TOO_LARGE)).toBe(true)
  // This is the early delete that the card warns of, and that our image cures.
  await expect.poll(deleted.keys).toEqual([])
})

test('what arrives during a pause reaches Kafka after a restart', async ({ start, records, moto, aws, sftp }) => {
  const [bucket, archive] = [await moto.bucket(), await moto.bucket()]
  const [queue, folder, { entries }] = [await moto.queue(), await sftp.folder(), await aws()]
  const places = { bucketNameOrArn: bucket.name, destinationBucket: archive.name, delay: '200' }
  const deleting = { queueNameOrArn: queue.name, deleteAfterRead: 'true', waitTimeSeconds: '1', visibilityTimeout: '5' }
  const sources = await Promise.all([
    start('aws-s3-source', { ...entries, ...places }),
    start('aws-sqs-source', { ...entries, ...deleting }),
    start('sftp-source', { ...(await sftp.user('reader', 'secret')), directoryName: folder.name }),
  ])
  const add = (text: string) => Promise.all([bucket.put(text, text), queue.send(text), folder.put(text, text)])
  const during = numbered('during', 5)
  await add('before')
  await Promise.all(
    sources.map(async (source) => {
      await expect.poll(() => records.texts(source.topic)).toContain('before')
      await source.pause()
    }),
  )
  for (const text of during) await add(text)
  await Promise.all(
    sources.map(async (source) => {
      await source.restart()
      await source.resume()
      await expect.poll(async () => new Set(await records.texts(source.topic))).toEqual(new Set(['before', ...during]))
    }),
  )
  expect(await folder.names()).toHaveLength(1 + during.length)
})
