import type { Flow, FlowConnector } from '@/lib/contract/schemas/flow'
import type { Connector } from '@/lib/domain/connector/view'
import type { TopicRef, TopicUsage } from '@/lib/domain/topics/topic-usage'

export const MAX_CONNECTORS = 40
const MAX_NEIGHBOURS = 20
const MAX_TOPICS = 120
const TOPICS_EACH = 3

export interface ConnectorTopics extends TopicUsage {
  connector: Pick<Connector, 'cluster' | 'name' | 'team' | 'sync' | 'health' | 'warning' | 'reportedState'>
  /** What Connect has seen it use. */
  active?: string[]
}

const distinct = (topics: string[]): string[] => [...new Set(topics)]

/** A pattern that no topic fits stands for itself. */
function expand(refs: TopicRef[], known: string[]): string[] {
  return refs.flatMap(({ label, fits }) => {
    const topics = fits ? known.filter(fits) : []
    return topics.length > 0 ? topics : label
  })
}

/** Connect never forgets a topic, so its list is held against the config, where that is the one which runs. */
function stillActive({ connector: { sync }, mayWrite, active = [] }: ConnectorTopics): string[] {
  return mayWrite && (sync === 'synced' || sync === 'unmanaged') ? active.filter(mayWrite) : active
}

function topicsOf(entry: ConnectorTopics, known: string[]): [string[], string[]] {
  const { direction, reads, writes } = entry
  const active = stillActive(entry)
  // What Connect has seen is surer than a guess from a prefix.
  const sure = (refs: TopicRef[]): TopicRef[] => refs.filter(({ fits }) => !fits || !active.some(fits))
  return direction === 'source'
    ? [distinct(expand(reads, known)), distinct([...active, ...expand(sure(writes), known)])]
    : [distinct([...active, ...expand(reads, known)]), distinct(expand(writes, known))]
}

function nodeOf({ connector, direction }: ConnectorTopics, reads: string[], writes: string[]): FlowConnector {
  const { cluster, name, team, health, warning, reportedState } = connector
  const shown = { cluster, name, team, health, warning, reportedState }
  return { ...shown, direction, reads, writes, neighbour: false, moreTopics: 0, perSecond: null, rates: [] }
}

/** The chosen connectors with their topics, and those of the others that touch one of these topics. */
export function draw(chosen: ConnectorTopics[], others: ConnectorTopics[], known: string[]): Flow {
  const each = Math.max(TOPICS_EACH, Math.floor(MAX_TOPICS / Math.max(4, chosen.length)))
  const core = chosen.map((entry) => {
    const [reads, writes] = topicsOf(entry, known)
    const node = nodeOf(entry, reads.slice(0, each), writes.slice(0, each))
    return { ...node, moreTopics: reads.length + writes.length - node.reads.length - node.writes.length }
  })

  const drawn = new Set(core.flatMap(({ reads, writes }) => [...reads, ...writes]))
  const topics = [...drawn]
  const shared = (refs: TopicRef[]): string[] =>
    distinct(refs.flatMap(({ label, fits }) => (fits ? topics.filter(fits) : drawn.has(label) ? label : [])))
  const neighbours = others
    .map((entry) => ({ ...nodeOf(entry, shared(entry.reads), shared(entry.writes)), neighbour: true }))
    .filter(({ reads, writes }) => reads.length + writes.length > 0)

  const notes: string[] = []
  if (neighbours.length > MAX_NEIGHBOURS) {
    notes.push(
      `Of ${neighbours.length} other connectors on these topics, the ${MAX_NEIGHBOURS} least healthy are drawn.`,
    )
  }
  if (core.some(({ moreTopics }) => moreTopics > 0)) notes.push(`Only a connector's first ${each} topics are drawn.`)
  return { connectors: [...core, ...neighbours.slice(0, MAX_NEIGHBOURS)], notes }
}
