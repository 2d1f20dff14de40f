import { recognise } from '@/lib/domain/catalog/catalog'
import type { Config } from '@/lib/domain/connector/config'
import { aliasesOf, ownBrokersRefusal } from './run-config'
import { insertsOwn } from './sink-trial'

/** Which plugins a temporary copy is safe for. Only a curated card can say, so any other config counts as unsafe. */

const REMOVES = 'This source can remove or move what it reads, so a trial could take records from the real connector.'
const ACKNOWLEDGES =
  'This source consumes the messages that it reads, so a trial would take them from the real connector.'

const having = (config: Config, key: RegExp): string | undefined =>
  Object.keys(config).find((each) => key.test(each) && !/^\s*(false|\[\])?\s*$/.test(config[each]!))

const unlessSet = (key: RegExp, effect: string) => (config: Config) => {
  const found = having(config, key)
  return found && `With ${found}, a trial could ${effect}.`
}

const DEBEZIUM = unlessSet(/^database\.initial\.statements$/, 'change the database')

/** By card: why a trial would consume or change something. Undefined allows it. */
const SOURCES: Partial<Record<string, (config: Config) => string | undefined>> = {
  'timer-source': () => undefined,
  'http-source': () => undefined,
  'google-sheets-source': () => undefined,
  'google-calendar-source': () => undefined,
  'salesforce-source': unlessSet(/\.(updateTopic|query)$/, 'rewrite the PushTopic in your org'),
  'debezium-postgresql-source': DEBEZIUM,
  'debezium-mysql-source': DEBEZIUM,
  'mongodb-source': unlessSet(/copy\.existing\.pipeline$/, 'change the database'),
  'pubsub-source': () => ACKNOWLEDGES,
  'aws-sqs-source': () => ACKNOWLEDGES,
  'aws-s3-source': () => REMOVES,
  'google-storage-source': () => REMOVES,
  'sftp-source': () => REMOVES,
  'postgresql-source': () => 'This source runs your own SQL, which may change the database.',
  'mirror-maker': () => 'MirrorMaker creates topics on the target cluster as it starts.',
}

const MAX_STEPS = 30

/** Why this config cannot be run in a trial, if so. */
export function trialRefusal(config: Config, direction: 'source' | 'sink'): string | undefined {
  const unknown = (): string => 'Patchbay does not know whether this plugin consumes or changes what it reads.'
  const unsafe = direction === 'source' && (SOURCES[recognise(config)?.card.id ?? ''] ?? unknown)(config)
  const long = aliasesOf(config).length > MAX_STEPS && `A trial takes at most ${MAX_STEPS} transforms.`
  return unsafe || long || ownBrokersRefusal(config)
}

export const isDebeziumSource = (config: Config): boolean =>
  /^debezium-.*-source$/.test(recognise(config)?.card.id ?? '')

/** When a plugin signs in to the other system, where that is before its first record. */
export function signsIn(config: Config): 'in-validation' | 'at-start' | 'never' | undefined {
  const { card, binding } = recognise(config) ?? {}
  if (card?.id === 'timer-source' || card?.id === 'log-sink') return 'never'
  if (card?.family === 'MongoDB' || isDebeziumSource(config)) return 'in-validation'
  const eager = card?.family === 'Salesforce' && binding?.id === 'generic-before-4' && !having(config, /\.lazy\w+$/)
  return eager || card?.id === 'debezium-jdbc-sink' ? 'at-start' : undefined
}

/** Why dead letters cannot be resent through this sink, if so. A copy of a record has another offset and partition. */
export function resendRefusal(config: Config): string | undefined {
  if (!recognise(config))
    return 'Patchbay does not know this plugin. If it names files by offset, or drops offsets that it has seen, a resend would overwrite or lose data.'
  const step = aliasesOf(config).find((alias) => insertsOwn(config, alias, 'offset', 'partition'))
  if (step)
    return `The transform ${step} inserts the record's offset or partition, which a resent record does not keep.`
  const [key] =
    Object.entries(config).find(([each, value]) =>
      /^(primary\.key\.mode=kafka$|.*id\.strategy=.*KafkaMetaData)/i.test(`${each}=${value.trim()}`),
    ) ?? []
  if (key)
    return `With ${key}, a record's offset identifies it in the database. A resent record has another, and could overwrite a row.`
  const published = Object.entries(config).find(([each, value]) =>
    /^(metadata\.publish=true|orderingKeySource=partition)$/i.test(`${each}=${value.trim()}`),
  )
  if (published)
    return `With ${published[0]}, it publishes the record's partition, which a resent record does not keep.`
  return ownBrokersRefusal(config)
}
