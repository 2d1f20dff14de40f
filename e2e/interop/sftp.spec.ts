import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { awkward } from './awkward-text'
import { BINARY, expect, numbered, test, TEXT, TOO_LARGE, unique } from './aws-sftp-worker'

const TYPED = ['username', 'password', 'directoryName']
const sorted = (values: (Buffer | string | null)[]) => values.map((value) => Buffer.from(value!)).sort(Buffer.compare)

test('the sink stores each record intact in a file of its own', async ({ start, records, sftp, patchbay }) => {
  const plain = { ...(await sftp.user('writer', 'secret')), directoryName: unique('out') }
  const entries = await awkward(patchbay, 'sftp-sink', plain, TYPED)
  await sftp.user(entries.username!, entries.password!)
  const folder = await sftp.folder(entries.directoryName)
  const sink = await start('sftp-sink', entries)
  await records.produce(sink.topic, [BINARY, null, TEXT, TEXT])
  await expect.poll(folder.names).toHaveLength(3)

  // A new task counts its records from the start again.
  await sink.stop()
  await sink.resume()
  await records.produce(sink.topic, ['later'])
  await expect.poll(async () => sorted(await folder.bodies())).toEqual(sorted([BINARY, TEXT, TEXT, 'later']))
})

test('the source reads each file intact and once, and keeps it', async ({ start, records, sftp, patchbay }) => {
  const plain = { ...(await sftp.user('reader', 'secret')), directoryName: unique('in') }
  const entries = await awkward(patchbay, 'sftp-source', plain, TYPED)
  await sftp.user(entries.username!, entries.password!)
  const folder = await sftp.folder(entries.directoryName)
  await folder.put('.uploading', 'half')
  await folder.put('a+b 100%41 &#.bin', BINARY)
  const source = await start('sftp-source', entries)
  await expect.poll(() => records.read(source.topic)).toEqual([BINARY])
  await folder.put('text', TEXT)
  await expect.poll(() => records.read(source.topic)).toEqual([BINARY, Buffer.from(TEXT)])
  expect(await folder.names()).toHaveLength(3)
})

test('with our image, a source that deletes loses nothing', async ({ start, records, sftp }) => {
  const folder = await sftp.folder()
  const [before, during] = [numbered('before', 100), numbered('during', 20)]
  for (const text of before) await folder.put(text, text)
  const login = await sftp.user('deleter', 'secret')
  const source = await start('sftp-source', { ...login, directoryName: folder.name, delete: 'true' })
  await expect.poll(async () => (await folder.names()).length, { intervals: [20] }).toBeLessThan(before.length)
  await source.pause()
  for (const text of during) await folder.put(text, text)
  await source.restart()
  await source.resume()
  await expect.poll(folder.names).toEqual([])
  expect(new Set(await records.texts(source.topic))).toEqual(new Set([...before, ...during]))

  for (const day of ['monday', 'tuesday']) {
    await folder.put('daily.csv', day)
    await expect.poll(folder.names).toEqual([])
    expect(await records.texts(source.topic)).toContain(day)
  }

  await folder.put('large', TOO_LARGE)
  await expect.poll(source.trace).toContain('RecordTooLargeException')
  await source.stop()
  expect(await folder.names()).toEqual(['large'])
})

test('an unknown server gets nothing, even while another connector trusts it', async ({ start, records, sftp }) => {
  const [checked, trusted] = [await sftp.folder(), await sftp.folder()]
  const login = { ...(await sftp.user('stranger', 'secret')), connectionHost: 'localhost' }
  const trusting = await start('sftp-sink', { ...login, directoryName: trusted.name, strictHostKeyChecking: 'no' })
  await records.produce(trusting.topic, [TEXT])
  await expect.poll(trusted.bodies).toEqual([Buffer.from(TEXT)])
  const config = { 'camel.error.handler.max.redeliveries': '0' }
  const sink = await start('sftp-sink', { ...login, directoryName: checked.name, topics: trusting.topic }, { config })
  await expect.poll(sink.trace).toMatch(/UnknownHostKey|reject HostKey/)
  expect(await checked.names()).toEqual([])
})

test("an admin's connector signs in with a key on the worker", async ({ start, records, sftp, patchbay, home }) => {
  const folder = await sftp.folder()
  const key = { login: 'key', privateKeyFile: join(home, 'key'), privateKeyPassphrase: 'phrase' }
  const plain = { ...(await sftp.user('keyed', 'unused')), ...key, directoryName: folder.name }
  const entries = await awkward(patchbay, 'sftp-sink', plain, ['privateKeyFile', 'privateKeyPassphrase'], 'admin')
  await writeFile(entries.privateKeyFile!, sftp.privateKey(entries.privateKeyPassphrase))
  const sink = await start('sftp-sink', entries, { account: 'admin' })
  await records.produce(sink.topic, [BINARY])
  await expect.poll(folder.bodies).toEqual([BINARY])
})
