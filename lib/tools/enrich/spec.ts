import type { Settings } from '@/lib/adapters/settings/schema'

const TOPIC_NAME = /^(?!\.\.?$)[A-Za-z0-9._-]{1,249}$/

export class EnrichError extends Error {
  override name = 'EnrichError'
  readonly code = 'bad-enrichment'
}

export interface SpecOptions {
  input: string
  table: string
  on: string
  as: string
  output: string
  fields?: string
  group?: string
  deadLetter?: string
}

export interface EnrichSpec {
  input: string
  table: string
  output: string
  deadLetter: string
  group: string
  on: string[]
  as: string
  fields?: string[][]
}

/** Dots part the names, and `\.` is a dot within one. */
function pathOf(flag: string, text: string): string[] {
  const path = text.split(/(?<!\\)\./).map((name) => name.replaceAll('\\.', '.'))
  if (path.includes('')) throw new EnrichError(`${flag} has an empty name in "${text}". A path is like user.id.`)
  return path
}

function isOwn(topic: string, prefix: string): boolean {
  if (!topic.startsWith(`${prefix}.`)) return false
  return /^(status|control|history|[a-z0-9-]+\.connectors)$/.test(topic.slice(prefix.length + 1))
}

/** Checks all that needs no Kafka. `registries` are those that the settings name outside the prefix. */
export function specOf(
  options: SpecOptions,
  { topicPrefix, transactions }: Pick<Settings['kafka'], 'topicPrefix' | 'transactions'>,
  registries: string[],
): EnrichSpec {
  const { input, table, output, as, deadLetter = `${output}.dead-letter` } = options
  const { group = `${topicPrefix}.enrich.${input}.${output}` } = options
  const topics = Object.entries({ '--input': input, '--table': table, '--output': output, '--dead-letter': deadLetter })
  topics.forEach(([flag, topic], index) => {
    if (!TOPIC_NAME.test(topic)) {
      throw new EnrichError(`${flag} "${topic}" is no topic name: use up to 249 letters, digits, ".", "_" and "-".`)
    }
    if (flag === '--input' || flag === '--table') return
    const twin = topics.slice(0, index).find(([, other]) => other === topic)
    if (twin) throw new EnrichError(`${flag} and ${twin[0]} are both ${topic}. Write to another topic.`)
    if (isOwn(topic, topicPrefix) || registries.includes(topic)) {
      throw new EnrichError(`${flag} ${topic} is one of Patchbay's own topics. Write to another.`)
    }
  })
  if (as === '') throw new EnrichError('--as needs the name of the field to add.')
  if (group === '' || group === `${topicPrefix}.workers`) throw new EnrichError(`--group cannot be "${group}".`)
  if (!transactions)
    throw new EnrichError('Enrichment needs transactions, and the settings have kafka.transactions: false.')

  const on = pathOf('--on', options.on)
  if (on[0] === as) {
    throw new EnrichError(
      `--on ${options.on} is in the field that --as adds, so no log could be enriched. Change --as.`,
    )
  }
  const fields = options.fields?.split(',').map((field) => pathOf('--fields', field.trim()))
  return { input, table, output, deadLetter, group, on, as, fields }
}
