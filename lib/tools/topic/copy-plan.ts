import type { Plugins } from '@/lib/adapters/connect/plugins'
import { Keyring } from '@/lib/adapters/records/keyring'
import { configIn, registryDecoder } from '@/lib/adapters/records/registry'
import type { KeyedRecord } from '@/lib/adapters/records/signature'
import { topicNames } from '@/lib/adapters/records/topics'
import type { Settings } from '@/lib/adapters/settings/schema'
import { some } from '@/lib/base/text'
import { OutsideWrites } from '@/lib/tools/backup/outside-writes'
import { refusal } from './errors'
import type { LatestRecords } from './latest'

/** Kafka's default `max.message.bytes`, less room for the key and headers. */
const MAX_VALUE_BYTES = 1_000_000

export interface CopyTopics {
  source: string
  cluster: string
  target: string
}

/** Where a copy goes. A cluster whose settings name the source gets the registry that it would have without. */
export function routeOf(settings: Settings, source: string, cluster: string): CopyTopics {
  if (!Object.hasOwn(settings.clusters, cluster))
    throw refusal('usage', `The settings have no cluster ${cluster}, only ${some(Object.keys(settings.clusters))}.`)
  const { registry } = topicNames(settings)
  const target =
    registry(cluster) === source ? topicNames({ ...settings, clusters: {} }).registry(cluster) : registry(cluster)
  if (
    target === source ||
    Object.keys(settings.clusters).some((other) => other !== cluster && registry(other) === target)
  ) {
    const cure = `Name a new topic in clusters.${cluster}.topic, and run this with --into ${cluster}.`
    throw refusal('usage', `${source} is the registry of ${cluster} itself. ${cure}`)
  }
  return { source, cluster, target }
}

/** The records as the registry gets them, with their literal secrets sealed, and what to know before agreeing. */
export async function sealAll(
  settings: Settings,
  { source, cluster }: CopyTopics,
  { live, ties }: LatestRecords,
  plugins: Pick<Plugins, 'ensure' | 'declaredSecrets'>,
): Promise<{ records: KeyedRecord[]; warnings: string[] }> {
  const keyring = new Keyring(settings.keys)
  const outside = new OutsideWrites(keyring)
  const decode = registryDecoder({ cluster, keyring })
  const frozen: string[] = []
  const classless: string[] = []
  const guessed: string[] = []
  const records: KeyedRecord[] = []
  const classes = new Set<string>()

  for (const record of live) {
    const row = decode(record)
    const config = configIn(row)
    const className = config?.['connector.class']
    if (className) classes.add(className)
    if (!config || !keyring.openConfig({ cluster, name: record.key }, config).config) frozen.push(record.key)
    else if (!className) classless.push(record.key)

    let declared: Set<string> | undefined
    if (row?.kind === 'outside' && className) {
      await plugins.ensure(row.config)
      declared = plugins.declaredSecrets(row.config)
      if (!declared) guessed.push(record.key)
    }
    const sealed = outside.sealed(cluster, record, declared)
    if (sealed.value!.length > MAX_VALUE_BYTES)
      throw refusal('not-configs', `The value of ${record.key} is too large for a registry. Delete that key first.`)
    records.push(sealed)
  }
  if (live.length > 0 && classes.size === 0) {
    const expected = "a registry needs the connector's name as the key, and its config as a JSON object"
    throw refusal('not-configs', `No record of ${source} is a config with a connector.class: ${expected}.`)
  }

  const tied = ties.map(
    ({ key, partitions, taken }) => `${key} (partition ${taken} of ${partitions.toSorted((a, b) => a - b).join(', ')})`,
  )
  const remarks: [string[], string][] = [
    [tied, 'These keys have different records with the same timestamp, so the one that is taken is a guess'],
    [frozen, 'These cannot be read or unsealed, and will be listed as frozen'],
    [classless, 'These have no connector.class, so Connect will reject them'],
    [guessed, 'Connect did not say which keys of these are secret, so nearly all their values are sealed and hidden'],
  ]
  return {
    records,
    warnings: remarks.flatMap(([names, text]) => (names.length > 0 ? [`${text}: ${some(names)}.`] : [])),
  }
}
