import type { DeadLetterEntry } from '@/lib/adapters/dead-letters/entry'
import { subscriptionOf } from '@/lib/adapters/lag/subscription'
import type { Caller } from '@/lib/domain/access/caller'
import { splitList } from '@/lib/domain/connector/config'
import type { Connector } from '@/lib/domain/connector/view'
import type { Position } from '@/lib/domain/dead-letters/failure'
import { scrub } from '@/lib/domain/secrets/scrub'
import type { App } from '@/lib/services/app'
import { contentRefusal } from '@/lib/services/records/access'
import { knownSecrets } from '@/lib/services/secrets/known-secrets'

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
  const distinct = Object.fromEntries((await knownSecrets(app, { cluster, name })).entries())
  return (text) => scrub(text, distinct, new Set(Object.keys(distinct)))
}
