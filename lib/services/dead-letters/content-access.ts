import { subscriptionOf } from '@/lib/adapters/lag/subscription'
import type { Position } from '@/lib/domain/dead-letters/failure'
import type { DeadLetterEntry } from '@/lib/adapters/dead-letters/entry'
import { claimOf } from '@/lib/adapters/records/status'
import type { Caller } from '@/lib/domain/access/caller'
import { splitList } from '@/lib/domain/connector/config'
import type { Connector } from '@/lib/domain/connector/view'
import { scrub } from '@/lib/domain/secrets/scrub'
import { isSealed } from '@/lib/domain/secrets/secrets'
import { clusterOf, type App } from '@/lib/services/app'
import { marksSince, secretKeysAt } from '@/lib/services/read-model/past-secrets'
import { contentRefusal } from '@/lib/services/records/access'
import { opened } from '@/lib/services/secrets/opened'

const MAX_EVENTS = 500

/** The topics that a sink reads, as far as they are known. */
export function topicsOf(app: App, { cluster, name, config }: Connector): string[] {
  const measured = app.lag.of(cluster, name)?.partitions.map(({ topic }) => topic) ?? []
  return [...new Set([...splitList(config.topics), ...measured])]
}

/** Anyone who may write to a dead-letter topic can forge the place that a record came from. */
export const isSubscribed = ({ name, config }: Connector, origin: Position | null): boolean =>
  origin !== null && Boolean(subscriptionOf(name, config).topics([origin.topic])?.includes(origin.topic))

/**
 * Says why a caller may not see a dead letter, which is content of its original topic too. If its headers name none,
 * it may come from any of the sink's topics.
 */
export function refusalsOf(
  app: App,
  caller: Caller,
  sink: Connector,
  topic: string,
): (entry: DeadLetterEntry) => string | null {
  const known = new Map<string, string | null>()
  function refusal(each: string): string | null {
    if (!known.has(each)) known.set(each, contentRefusal(app, caller, sink, each))
    return known.get(each)!
  }
  const own = topicsOf(app, sink)
  return ({ origin }) => [topic, ...(origin ? [origin.topic] : own)].map(refusal).find(Boolean) ?? null
}

/** Hides the connector's secrets in an exception's text. A dead letter may be older than the config, so former ones count. */
export async function scrubberOf(app: App, { cluster, name }: Connector): Promise<(text: string) => string> {
  const connectorKey = { cluster, name }
  await app.history.catchUp()
  const { log } = app.history
  const { row } = clusterOf(app, cluster).stored(name)
  const configs = [
    row?.kind === 'record' ? row.record.config : row?.kind === 'outside' ? row.config : undefined,
    claimOf(app.status, cluster, name)?.record.config,
    ...log
      .of(connectorKey)
      .slice(-MAX_EVENTS)
      .map((entry) => log.read(entry)?.before?.config),
  ]
  const marks = marksSince(app, connectorKey)
  const secrets = configs.flatMap((stored = {}) => {
    const config = opened(app, connectorKey, stored)
    const secretKeys = secretKeysAt(app, connectorKey, config, marks)
    return Object.keys(config).flatMap((key) => (secretKeys.has(key) || isSealed(stored[key]!) ? config[key]! : []))
  })
  const distinct = Object.fromEntries([...new Set(secrets)].entries())
  return (text) => scrub(text, distinct, new Set(Object.keys(distinct)))
}
