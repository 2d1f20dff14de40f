import { LRUCache } from 'lru-cache'
import { configIn } from '@/lib/adapters/records/registry'
import { mapInTurns } from '@/lib/base/time'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { isSealed } from '@/lib/domain/secrets/secrets'
import { clusterOf, type App } from '@/lib/services/app'
import { inPages } from '@/lib/services/history/history'
import { marksSince } from '@/lib/services/read-model/past-secrets'

/** Of one connector's former secrets, the shortest are kept up to this size, so that no huge value pushes a password out. */
const MAX_CHARACTERS = 256 * 1024
const CACHE_CHARACTERS = 4 * 1024 * 1024
const EVENTS_AT_ONCE = 200

interface Past {
  /** Whatever decides which keys are secret, and the event up to which history has been read. */
  rules: string
  newestId: number | undefined
  secrets: string[]
}

const caches = new WeakMap<App['history'], LRUCache<string, Past>>()

function secretsIn(app: App, connectorKey: ConnectorKey, config: Config, marks: string[]): string[] {
  const secretKeys = clusterOf(app, connectorKey.cluster).plugins.knownSecretKeys(config, marks)
  return Object.entries(config).flatMap(([key, value]) =>
    isSealed(value) ? (app.keyring.open(connectorKey, key, value) ?? []) : secretKeys.has(key) ? value : [],
  )
}

/** It reads from Kafka only the events that have come since it was last asked. */
async function pastSecrets(app: App, connectorKey: ConnectorKey, marks: string[]): Promise<string[]> {
  const { history } = app
  const sizeCalculation = ({ secrets }: Past): number => secrets.reduce((sum, { length }) => sum + length, 1000)
  if (!caches.has(history)) caches.set(history, new LRUCache({ maxSize: CACHE_CHARACTERS, sizeCalculation }))
  const [cache, id] = [caches.get(history)!, `${connectorKey.cluster}/${connectorKey.name}`]
  const rules = JSON.stringify([marks, clusterOf(app, connectorKey.cluster).plugins.generation])
  const known = cache.get(id)?.rules === rules ? cache.get(id) : undefined
  const entries = history.log.of(connectorKey).filter(({ kind }) => kind.holdsRecord)
  const read = entries.findIndex(({ idHash }) => idHash === known?.newestId)

  let secrets = known?.secrets ?? []
  for (const page of inPages(read < 0 ? entries : entries.slice(0, read), EVENTS_AT_ONCE)) {
    const found = await mapInTurns(await history.read(page), ({ before, after }) =>
      [after, before].flatMap((revision) => secretsIn(app, connectorKey, revision?.config ?? {}, marks)),
    )
    let room = MAX_CHARACTERS
    secrets = [...new Set([...secrets, ...found.flat()])]
      .sort((a, b) => a.length - b.length)
      .filter(({ length }) => (room -= length) >= 0)
  }
  cache.set(id, { rules, newestId: entries[0]?.idHash, secrets })
  return secrets
}

/**
 * Every literal secret that this name has had: an offset or a dead letter outlives the password that is in it.
 * `inConnect` is the config that Connect has, if that may be another.
 */
export async function knownSecrets(app: App, connectorKey: ConnectorKey, inConnect: Config = {}): Promise<string[]> {
  await app.history.catchUp()
  const cluster = clusterOf(app, connectorKey.cluster)
  const { claim, row } = cluster.stored(connectorKey.name)
  const marks = marksSince(app, connectorKey)
  const present = [claim?.record.config, configIn(row)].flatMap((config = {}) =>
    secretsIn(app, connectorKey, config, marks),
  )
  const running = [...cluster.plugins.secretKeys(inConnect, marks)].map((key) => inConnect[key]!)
  return [...new Set([...present, ...running, ...(await pastSecrets(app, connectorKey, marks))])]
}
