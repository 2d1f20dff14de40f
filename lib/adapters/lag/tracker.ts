import type { LagSample, PartitionLag, SinkLag, Trend } from '@/lib/contract/schemas/lag'
import type { GroupCommits, TopicState } from '@/prisma-free-state/types'
import { measure, unknown, type Measure } from './measure'
import { Series } from './series'
import type { Subscription } from './subscription'
import { trendOf } from './trend'

/** What one sample found of a sink. It has no commits if Kafka was not asked, or did not answer. */
export interface SinkReading {
  subscription: Subscription
  commits?: GroupCommits
  topics: TopicState[]
}

function measureSink({ subscription: { group, problem, fromStart }, commits, topics }: SinkReading): Measure {
  if (problem || !commits) return unknown(problem ?? 'Kafka did not answer.')
  if (commits === 'denied') return unknown(`Kafka denies access to the group ${group}.`)
  if (commits === 'unknown') return unknown(`Kafka did not give the offsets of the group ${group}.`)
  const starts = new Map<string, number | null>()
  const partitions = topics.flatMap(({ topic, partitions }) =>
    partitions.map(({ partition, start, end }) => {
      const committed = commits.get(topic)?.get(partition) ?? null
      if (committed === null) starts.set(`${topic}/${partition}`, start)
      return { topic, partition, committed, end }
    }),
  )
  const failed = topics.find(({ state }) => state === 'denied' || state === 'unknown')
  const verb = failed?.state === 'denied' ? 'denies access to' : 'did not describe'
  return measure(
    group,
    { partitions, problem: failed && `Kafka ${verb} the topic ${failed.topic}` },
    fromStart ? (topic, partition) => starts.get(`${topic}/${partition}`) ?? null : undefined,
  )
}

/** One sink's lag over time. It is updated in place, since there may be thousands. */
export class LagTracker implements SinkLag {
  at = 0
  total: number | null = null
  partitions: PartitionLag[] = []
  trend: Trend = 'unknown'
  problem: string | undefined
  readonly #series = new Series()

  constructor(readonly group: string) {}

  get samples(): LagSample[] {
    return this.#series.samples()
  }

  add(at: number, reading: SinkReading, consuming: boolean): void {
    const { total, partitions, problem } = measureSink(reading)
    this.#series.add(at, total)
    this.at = at
    this.total = total
    this.partitions = partitions
    this.problem = problem
    this.trend = trendOf(this.#series.recent(), partitions, consuming)
  }
}
