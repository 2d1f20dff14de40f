import { randomBytes } from 'node:crypto'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { MongoClient } from 'mongodb'
import { condaPrefix } from '@/e2e/support/conda'
import { freePort } from '@/e2e/support/ports'
import { startChild } from '@/lib/entry/demo/child'

/** A real MongoDB on loopback: a replica set of one that asks for a login. `client` is signed in as its root. */
export async function startMongoDb() {
  const command = join(await condaPrefix('mongodb', ['mongodb=8.3.7']), 'bin', 'mongod')
  const dir = await mkdtemp(join(tmpdir(), 'patchbay-mongodb-'))
  const [port, keyFile, password] = [await freePort(), join(dir, 'key'), randomBytes(12).toString('hex')]
  const address = `127.0.0.1:${port}`
  await writeFile(keyFile, password, { mode: 0o600 })
  const args = ['--dbpath', dir, '--bind_ip', '127.0.0.1', '--port', String(port), '--nounixsocket']
  const log = join(dir, 'mongodb.log')
  const server = startChild({
    name: 'MongoDB',
    command,
    args: [...args, '--replSet', 'one', '--keyFile', keyFile],
    log,
  })

  // Until the first user exists, MongoDB lets a client on loopback set it up.
  const first = new MongoClient(`mongodb://${address}/?directConnection=true`, { serverSelectionTimeoutMS: 1000 })
  const admin = first.db('admin')
  await server.waitUntil(async () => Boolean(await first.connect()))
  await admin.command({ replSetInitiate: { _id: 'one', members: [{ _id: 0, host: address }] } })
  await server.waitUntil(async () => (await admin.command({ hello: 1 })).isWritablePrimary)
  await admin.command({ createUser: 'root', pwd: password, roles: ['root'] })
  await first.close()

  const client = new MongoClient(`mongodb://root:${password}@${address}`)
  async function close() {
    await client.close()
    await server.stop(0)
    await rm(dir, { recursive: true, force: true })
  }
  return { address, client, close }
}

export type MongoDb = Awaited<ReturnType<typeof startMongoDb>>
