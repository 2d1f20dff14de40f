import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { deadLettersOf, ended, JSON_VALUES, post, STRING } from '@/e2e/runs/support'
import { shows } from '@/e2e/worker/observe'
import { WAIT_FOR_KAFKA } from '@/lib/domain/catalog/cards/camel-classes'
import { buildCamelPlugin } from './camel-plugin'
import { AWKWARD, expectNoLoss, TOO_LARGE } from './google/checks'
import { GOOGLE_KAMELETS } from './google/plugin'
import { test } from './google/worker'
import { BINARY, expect, TEXT, unique } from './kamelet-worker'

const parsed = (values: (Buffer | null)[]) => values.map((value) => JSON.parse(String(value)))

for (const binding of ['google', 'google-before-1.3.3', 'kamelet']) {
  const kamelet = binding === 'kamelet'
  /** Google allows these characters in a name. Camel cannot carry all of them, and its form refuses those. */
  const name = (label: string) => `${unique(label)}${kamelet ? '~.' : '+%41~.'}`

  test(`the Pub/Sub sink publishes text and bytes on its ${binding} binding`, async ({ google, start, records }) => {
    const { project, key, pubsub } = google
    const destination = name('topic')
    const sink = await start('pubsub-sink', { project, key, destination }, { binding })
    await records.produce(sink.topic, [null, BINARY, TEXT], AWKWARD)
    const published = () => pubsub.messages(destination).map(({ bytes, attributes }) => [bytes, attributes.key])
    const values = [...(kamelet ? [] : [Buffer.alloc(0)]), BINARY, Buffer.from(TEXT)]
    await expect.poll(published).toEqual(values.map((value) => [value, kamelet ? undefined : AWKWARD]))
  })

  if (binding === 'google-before-1.3.3') continue

  test(`the Pub/Sub source loses nothing on its ${binding} binding`, async ({ google, start, records, kcat }) => {
    const { project, key, pubsub } = google
    const [subscription, topic] = [name('subscription'), unique('topic')]
    pubsub.createSubscription(subscription, topic, 3)
    for (const data of [BINARY, TEXT, '']) pubsub.publish(topic, data, { [AWKWARD]: 'k', region: 'eu' })
    const source = await start('pubsub-source', { project, key, subscription, keyAttribute: AWKWARD }, { binding })
    await expect
      .poll(() => records.read(source.topic))
      .toEqual(expect.arrayContaining([BINARY, Buffer.from(TEXT), Buffer.alloc(0)]))
    const headers = { [kamelet ? 'CamelHeader.region' : 'region']: 'eu' }
    expect(await kcat.read(source.topic)).toContainEqual(
      expect.objectContaining({ key: 'k', headers: expect.objectContaining(headers) }),
    )

    await expectNoLoss(
      source,
      (item) => pubsub.publish(topic, item),
      () => records.texts(source.topic),
    )
    await expect.poll(() => pubsub.unacknowledged(subscription)).toBe(0)
    pubsub.publish(topic, TOO_LARGE)
    await expect.poll(source.trace).toContain('RecordTooLarge')
    await source.stop()
    expect(pubsub.unacknowledged(subscription)).toBe(1)
  })
}

test("a resend through Google's Pub/Sub sink marks only what Pub/Sub has taken", async ({
  google,
  start,
  kcat,
  patchbay,
}) => {
  const { project, key, pubsub } = google
  const [destination, api] = [unique('topic'), patchbay.api('engineer')]
  const config = {
    ...JSON_VALUES,
    'errors.tolerance': 'all',
    'errors.deadletterqueue.topic.name': `payments.${unique('dead')}`,
    'errors.deadletterqueue.topic.replication.factor': '-1',
    'errors.deadletterqueue.context.headers.enable': 'true',
  }
  const sink = await start('pubsub-sink', { project, key, destination }, { binding: 'google', config })
  await kcat.produceAll(sink.topic, [['a', 'not JSON']])
  await expect.poll(() => deadLettersOf(api, sink.name)).toMatchObject({ total: 1 })
  async function resendWith(changes: object) {
    const { body } = await api.put(sink.name, { config: { ...sink.config, 'value.converter': STRING, ...changes } })
    await shows(api, sink.name, { revision: body.revision, sync: 'synced', health: 'running' })
    await post(api, sink.name, '/dead-letters/resend')
    return (await ended(api, sink.name)).state
  }
  expect(await resendWith({ 'cps.project': 'another-project' })).toBe('failed')
  expect(await deadLettersOf(api, sink.name)).toMatchObject({ total: 1 })
  expect(await resendWith({})).toBe('done')
  expect(pubsub.messages(destination).map(({ bytes }) => String(bytes))).toEqual(['not JSON'])
})

test('the Pub/Sub Kamelet acknowledges too early unless it waits for Kafka', async ({ google, start }) => {
  const { project, key, pubsub } = google
  const [subscription, topic] = [unique('subscription'), unique('topic')]
  pubsub.createSubscription(subscription, topic)
  pubsub.publish(topic, TOO_LARGE)
  const options = { binding: 'kamelet', config: { [WAIT_FOR_KAFKA.key]: null } }
  const source = await start('pubsub-source', { project, key, subscription }, options)
  await expect.poll(source.trace).toContain('RecordTooLarge')
  await expect.poll(() => pubsub.unacknowledged(subscription)).toBe(0)
})

test('the Cloud Storage sink stores text and bytes, and skips a tombstone', async ({ google, start, records }) => {
  const { name, objects } = google.storage.bucket()
  const sink = await start('google-storage-sink', { key: google.key, bucketNameOrArn: name })
  await records.produce(sink.topic, [null, BINARY, TEXT])
  await expect.poll(() => [...objects.values()]).toEqual([BINARY, Buffer.from(TEXT)])
})

test('the Cloud Storage source removes only what Kafka has', async ({ google, start, records, kcat }) => {
  const [bucket, archive] = [google.storage.bucket(), google.storage.bucket()]
  const prefix = `${AWKWARD}/`
  const put = (name: string, content: Buffer | string) => bucket.objects.set(name, Buffer.from(content))
  const others = [prefix, `${prefix}a.txt`, 'elsewhere/a.bin']
  for (const name of others) put(name, '')
  put(`${prefix}binary.bin`, BINARY)
  put(`${prefix}text.bin`, TEXT)
  const source = await start('google-storage-source', {
    key: google.key,
    bucketNameOrArn: bucket.name,
    prefix,
    filter: `\\Q${prefix}\\E(.+\\.bin)?`,
    deleteAfterRead: 'true',
    archive: archive.name,
  })
  await expect.poll(() => records.read(source.topic)).toEqual(expect.arrayContaining([BINARY, Buffer.from(TEXT)]))
  expect((await kcat.read(source.topic))[0]!.key).toBe(`${prefix}binary.bin`)

  await expectNoLoss(
    source,
    (item) => put(`${prefix}${item}.bin`, item),
    () => records.texts(source.topic),
  )
  await expect.poll(() => [...bucket.objects.keys()]).toEqual(others)
  expect(archive.objects.get(`${prefix}binary.bin`)).toEqual(BINARY)
  put(`${prefix}large.bin`, TOO_LARGE)
  await expect.poll(source.trace).toContain('RecordTooLarge')
  await source.stop()
  expect([...bucket.objects.keys()]).toContain(`${prefix}large.bin`)
})

test('the BigQuery sink keeps numbers exact, and fails at a refused row', async ({ google, start, records }) => {
  const { project, key } = google
  const [dataset, table] = ['sales_1', `é ${unique('orders')}`]
  const requests = google.bigQuery.table(`${project}.${dataset}.${table}`, ['value'])
  const sink = await start('google-bigquery-sink', { project, key, dataset, table })
  const values = ['12345678901234567.89', '9007199254740993', JSON.stringify(TEXT), `"${BINARY.toString('base64')}"`]
  await records.produce(sink.topic, [null, ...values.map((value) => `{"value":${value}}`), '{"unknown":1}'])
  await expect.poll(sink.trace).toContain('no such field: unknown')
  expect(requests).toEqual(values.map((value) => `{"rows":[{"json":{"value":${value}}}]}`))
})

test("the BigQuery sink cannot be saved with another project's key", async ({ google, start }) => {
  const entries = { project: 'another-project', key: google.key, dataset: 'sales', table: 'orders' }
  await expect(start('google-bigquery-sink', entries)).rejects.toThrow('belongs to another project')
})

test('the Sheets source reads exact values, once at each start', async ({ google, start, records }) => {
  const { entries, rows } = google.sheets.spreadsheet("'5% #g é'!A1:C", [[TEXT, 1.23456, true]])
  const user = { ...google.user, applicationName: AWKWARD }
  const source = await start('google-sheets-source', { ...user, ...entries, repeatCount: '1', delay: '100' })
  const read = async () => parsed(await records.read(source.topic))
  await expect.poll(read).toEqual(rows)
  await source.pause()
  rows.push(['added during the pause'])
  await source.resume()
  await expect.poll(read).toEqual([rows[0], ...rows])
  await source.restart()
  await expect.poll(read).toEqual([rows[0], ...rows, ...rows])
})

test('the withheld Gmail source loses the text of some messages, and marks only what Kafka has', async ({
  google,
  start,
  records,
  kcat,
}) => {
  const [query, label] = [`is:unread "${AWKWARD}"`, AWKWARD]
  const deliver = (text: string, singlePart = false) => google.gmail.deliver(query, text, { label, singlePart })
  const unlabelled = google.gmail.deliver(query, 'in the inbox')
  const mails = [deliver(TEXT), deliver('a message of one part', true)]
  const entries = { ...google.user, query, labels: label, markAsRead: 'true', delay: '1000' }
  const source = await start('google-mail-source', entries)
  const headers = expect.objectContaining({ 'CamelHeader.CamelGoogleMailStreamSubject': 'An order' })
  const written = async () =>
    (await kcat.read(source.topic)).map(({ key, value, headers }) => [key, JSON.parse(value!), headers])
  // The second is why the card is withheld: Camel finds no text in a message of one part.
  const expected = [TEXT, null].map((value, index) => [mails[index]!.id, value, headers])
  await expect.poll(written).toEqual(expect.arrayContaining(expected))

  const read = async () => parsed(await records.read(source.topic))
  await expectNoLoss(source, (item) => mails.push(deliver(item)), read)
  await expect.poll(() => mails.filter((mail) => mail.isUnread())).toEqual([])
  const large = deliver(TOO_LARGE)
  await expect.poll(source.trace).toContain('RecordTooLarge')
  await source.stop()
  expect([large.isUnread(), unlabelled.isUnread()]).toEqual([true, true])
})

test('the Calendar source is quiet between changes, and misses no event', async ({ google, start, records, kcat }) => {
  const calendar = google.calendar.calendar(`${AWKWARD}@group.v.calendar.google.com`)
  const id = calendar.add(TEXT)
  const entries = { ...google.user, calendarId: calendar.id, delay: '200' }
  const source = await start('google-calendar-source', entries)
  const read = async () => parsed(await records.read(source.topic)).map(({ summary }) => summary)
  await expect.poll(calendar.polls).toBeGreaterThan(3)
  calendar.add('later')
  await expect.poll(read).toEqual([TEXT, 'later'])
  expect((await kcat.read(source.topic))[0]!.key).toBe(id)
  await expectNoLoss(source, calendar.add, read)
})

test.describe('the Sheets sink, which is withheld', () => {
  const columnNames = 'id,note,amount'

  test('fails at its first record in 4.18.0', async ({ google, start, records }) => {
    const { entries } = google.sheets.spreadsheet('Orders!A1:C')
    const sink = await start('google-sheets-sink', { ...google.user, ...entries, columnNames }, { account: 'admin' })
    await records.produce(sink.topic, ['{"id":1}'])
    await expect.poll(sink.trace).toContain('Unsupported field: toType')
  })

  test('where it runs, keeps to its spreadsheet but misplaces cells', async ({ google, start, records, stack }) => {
    // Camel renamed one step of this Kamelet. With the new name it runs, as it did in earlier releases.
    const [file, dir] = ['google-sheets-sink.kamelet.yaml', await mkdtemp(join(tmpdir(), 'patchbay-kamelet-'))]
    const jar = await readFile(
      join(await buildCamelPlugin(GOOGLE_KAMELETS, stack.jars.kafka), 'camel-kamelets-4.18.0.jar'),
    )
    const [yaml] = Object.values(unzipSync(jar, { filter: ({ name }) => name.endsWith(file) }))
    await writeFile(join(dir, file), strFromU8(yaml!).replace('- transform:', '- transformDataType:'))

    const [own, other] = [google.sheets.spreadsheet('Orders!A1:C'), google.sheets.spreadsheet('Orders!A1:C')]
    const options = { account: 'admin', config: { 'camel.component.kamelet.location': `file:${dir}` } } as const
    const sink = await start('google-sheets-sink', { ...google.user, ...own.entries, columnNames }, options)
    const rows = [
      { id: '007', note: `=${TEXT}`, amount: 1.5, spreadsheetId: other.entries.spreadsheetId },
      { id: '008', note: null, amount: 2 },
    ]
    await records.produce(sink.topic, [null, ...rows.map((row) => JSON.stringify(row))])
    await expect
      .poll(() => own.rows)
      .toEqual([
        ['007', `=${TEXT}`, 1.5],
        ['008', 2],
      ])
    expect(other.rows).toEqual([])
    await rm(dir, { recursive: true })
  })
})
