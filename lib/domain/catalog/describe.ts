import { connectorClass, splitList, type Config } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'
import type { Direction } from './card'
import { recognise } from './catalog'

export interface Description {
  cardId?: string
  title: string
  family: string
  direction: Direction
  /** The topics, or the pattern, that the config names. */
  topics: string[]
}

const FAMILIES: [RegExp, string][] = [
  [/salesforce/i, 'Salesforce'],
  [/google|pubsub|bigquery/i, 'Google'],
  [/(^|\.)Mirror/, 'MirrorMaker'],
  [/debezium/i, 'Debezium'],
  [/camel/i, 'Camel'],
  [/mongodb/i, 'MongoDB'],
]

const TOPIC_KEYS = ['topics', 'kafka.topic', 'topic']

function titleOf(className: string): string {
  const [, system, direction] = /^Camel(\w+?)(?:source|sink)?(Source|Sink)Connector$/.exec(simpleName(className)) ?? []
  if (system && direction) return `${system} ${direction.toLowerCase()}`
  const words = simpleName(className)
    .replace(/(?<=.)Connector$/, '')
    .replace(/([a-z0-9])([A-Z])/g, '$1 $2')
  return words.replace(/ (Source|Sink)$/, (word) => word.toLowerCase()) || 'Unknown connector'
}

/** What a config is, in words. Without a card it goes by the name of the class. */
export function describeConfig(config: Config): Description {
  const named = TOPIC_KEYS.map((key) => splitList(config[key])).find((list) => list.length > 0)
  const topics = named ?? (config['topics.regex'] ? [config['topics.regex']] : [])
  const card = recognise(config)?.card
  if (card) return { cardId: card.id, title: card.title, family: card.family, direction: card.direction, topics }

  const className = connectorClass(config)
  const word = /.*(source|sink)/i.exec(className.slice(-200))?.[1]?.toLowerCase()
  const family = FAMILIES.find(([pattern]) => pattern.test(className))?.[1] ?? 'Other'
  const reads = family !== 'MirrorMaker' && Boolean(config.topics || config['topics.regex'])
  const direction = word === 'sink' || (!word && reads) ? 'sink' : 'source'
  const component =
    /^Camel(Source|Sink)(Connector)?$/.test(simpleName(className)) && config[`camel.${direction}.component`]
  const title =
    component && /^[\w-]+$/.test(component) ? `Camel ${component} ${direction}` : titleOf(className.slice(-200))
  return { title, family, direction, topics }
}
