import { Keyring } from '@/lib/adapters/records/keyring'
import { registryDecoder } from '@/lib/adapters/records/registry'
import { openStore } from '@/prisma-free-state'

/** A process that replays a registry twice, first with nothing compiled yet, and prints both times. */

const [brokers = '', topic = '', names, cluster = '', key = ''] = process.argv.slice(2)
const log = { debug() {}, info() {}, warn: console.error }

async function replay() {
  const start = performance.now()
  const store = openStore({ brokers: brokers.split(','), clientId: 'bench', log })
  const table = store.table(topic, registryDecoder({ cluster, keyring: new Keyring([key]) }))
  await table.whenReady()
  const ms = performance.now() - start
  const read = [...table.entries()].filter(([, { kind }]) => kind === 'record').length
  await store.close()
  if (read !== Number(names)) throw new Error(`The replay gave ${read} records for ${names} names.`)
  return ms
}

void replay().then(async (cold) => process.stdout.write(JSON.stringify([cold, await replay()]), () => process.exit(0)))
