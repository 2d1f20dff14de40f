import { TRANSFORMS } from '@/lib/domain/catalog/cards/common'
import { DEAD_LETTER_TOPIC } from '@/lib/domain/catalog/error-handling'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { runPrefix } from '@/lib/domain/connector/names'

/** What the configs of all temporary connectors have in common. */

/** A run's connector, the scratch topic that it reads, and the one that it writes. */
export interface RunNames {
  connector: string
  input: string
  output: string
}

export function runNames(topicPrefix: string, cluster: string, id: string): RunNames {
  const connector = `${runPrefix(topicPrefix)}${cluster}.${id}`
  return { connector, input: `${connector}.in`, output: `${connector}.out` }
}

/** Starts the names of the headers by which a run steers its records. */
export const RUN_HEADER = 'patchbay.run.'
export const topicHeader = (index: number): string => `${RUN_HEADER}topic.${index}`

export const withoutKeys = (config: Config, pattern: RegExp): Config =>
  Object.fromEntries(Object.entries(config).filter(([key]) => !pattern.test(key)))

export const aliasesOf = (config: Config): string[] => [...new Set(splitList(config.transforms))]

/** The name within Kafka's own transforms, such as `InsertField`, or undefined for a plugin's. */
export function builtInType(config: Config, alias: string): string | undefined {
  const type = config[`transforms.${alias}.type`]?.trim() ?? ''
  return /^(?:org\.apache\.kafka\.connect\.transforms\.)?(\w+)(?:\$\w+)?$/.exec(type)?.[1]
}

/** Builds a chain of transforms out of the user's steps and steps of our own, which are all Kafka's. */
export class ChainBuilder {
  private readonly config: Config
  private readonly transforms: string[] = []
  private readonly predicates: Set<string>

  constructor(config: Config) {
    this.config = { ...config }
    this.predicates = new Set(splitList(config.predicates))
  }

  /** Appends one of the user's steps, with these of its keys replaced. */
  keep(alias: string, changes: Config = {}): void {
    this.transforms.push(alias)
    for (const [key, value] of Object.entries(changes)) this.config[`transforms.${alias}.${key}`] = value
  }

  add(type: string, settings: Config = {}): void {
    this.keep(`__patchbay${this.transforms.length}`, { type: `${TRANSFORMS}.${type}`, ...settings })
  }

  /** The keys that limit a step to the records that have this header. */
  having(header: string): Config {
    return this.predicate(`__${header.replaceAll('.', '_')}`, 'HasHeaderKey', { name: header })
  }

  predicate(alias: string, type: string, settings: Config): Config {
    this.predicates.add(alias)
    for (const [key, value] of Object.entries({ type: `${TRANSFORMS}.predicates.${type}`, ...settings }))
      this.config[`predicates.${alias}.${key}`] = value
    return { predicate: alias }
  }

  /** A step that fails on every record, with an exception that quotes `word`: its pattern has no group of that name. */
  fail(word: string, condition: Config = {}): void {
    this.add('RegexRouter', { regex: '.*', replacement: `\${${word}}`, ...condition })
  }

  /** Gives each copy of a record the topic that its `topicHeader` stands for. */
  restoreTopics(topics: string[]): void {
    for (const [index, topic] of topics.entries())
      this.add('RegexRouter', { regex: '.*', replacement: topic, ...this.having(topicHeader(index)) })
  }

  build(): Config {
    return { ...this.config, transforms: this.transforms.join(), predicates: [...this.predicates].join() }
  }
}

/** With these keys a copy would take the real connector's place in its group, or share its offsets or the ids that it has seen. */
const IDENTITY =
  /^(consumer|producer)\.override\.(group\.(instance\.)?id|client\.id|transactional\.id)$|^offsets\.storage\.topic$|^camel\.idempotency\./

export const asRun = (config: Config, { connector }: RunNames): Config => ({
  ...withoutKeys(config, IDENTITY),
  name: connector,
  'tasks.max': '1',
})

/** A copy of a sink that reads the run's input from its start, and writes whatever fails to the run's output. */
export const asSinkRun = (config: Config, names: RunNames): Config => ({
  ...withoutKeys(asRun(config, names), /^(topics\.regex|consumer\.override\.auto\.offset\.reset)$/),
  topics: names.input,
  'errors.tolerance': 'all',
  'errors.log.enable': 'false',
  [DEAD_LETTER_TOPIC]: names.output,
  'errors.deadletterqueue.context.headers.enable': 'true',
})

/** Why no copy of this connector could reach a scratch topic, if so. */
export function ownBrokersRefusal(config: Config): string | undefined {
  const key = Object.keys(config).find(
    (each) => /^\w+\.override\.bootstrap\.servers$/.test(each) && config[each]!.trim(),
  )
  return key && `With ${key} it uses other brokers than those that have Patchbay's scratch topics.`
}
