import { marksOf } from '@/lib/adapters/records/marks'
import type { Revision } from '@/lib/adapters/records/revision'
import type { Config } from '@/lib/domain/connector/config'
import { allMarks } from '@/lib/domain/secrets/marks'
import { scrub } from '@/lib/domain/secrets/scrub'
import { hideSecrets, isSealed } from '@/lib/domain/secrets/secrets'
import type { LeaderContext } from '@/lib/worker/context'
import type { Facts } from '@/lib/worker/plan/facts'

/** Keeps one name's secrets out of what is published. */
export interface Redactor {
  hide(config: Config): Config
  scrub(text: string): string
}

type Plugins = LeaderContext['cluster']['plugins']

/** A record fit for our topics. An outside write may hold literal secrets. */
export async function sealRecord(
  { runtime, cluster }: LeaderContext,
  name: string,
  record: Revision,
): Promise<Revision> {
  await cluster.plugins.ensure(record.config)
  const secretKeys = cluster.plugins.secretKeys(record.config, record.markedSecret)
  return { ...record, config: runtime.keyring.sealConfig({ cluster: cluster.name, name }, record.config, secretKeys) }
}

/** The keys that a name's claim holds in clear, and that have become secret since it was written. */
export function unsealedInClaim({ cluster }: LeaderContext, name: string): string[] {
  const stored = cluster.stored(name)
  return stored.claim ? cluster.plugins.unsealedKeys(stored.claim.record.config, marksOf(stored)) : []
}

export async function redactorFor(plugins: Plugins, facts: Facts): Promise<Redactor> {
  const { declared, claim, claimed, removed, actual } = facts
  const opened = [declared.kind === 'live' ? declared.config : undefined, claimed, actual?.config].filter(
    (config) => config !== undefined,
  )
  await Promise.all(opened.map((config) => plugins.ensure(config)))

  // A key that was ever sealed stays secret, whatever Connect's copy of the config looks like.
  const records = [declared.kind === 'absent' ? undefined : declared.record, claim?.record, removed?.record]
  const sealedKeys = records.flatMap((record) =>
    Object.entries(record?.config ?? {}).flatMap(([key, value]) => (isSealed(value) ? [key] : [])),
  )
  const marks = allMarks(...records.map((record) => record?.markedSecret))
  const secretKeys = (config: Config): Set<string> => new Set([...plugins.secretKeys(config, marks), ...sealedKeys])
  return {
    hide: (config) => hideSecrets(config, secretKeys(config)),
    scrub: (text) => opened.reduce((rest, config) => scrub(rest, config, secretKeys(config)), text),
  }
}
