import type { Logger } from 'pino'
import type { SinkLag } from '@/lib/contract/schemas/lag'
import type { OffsetReader, GroupPositions } from '@/prisma-free-state/types'
import { measure, unknown, type Measure, type StartOf } from './measure'
import { Series } from './series'
import type { Subscription } from './subscription'
import { trendOf } from './trend'

/** The lag of one Connect cluster's sinks. */
export class Sampler {
  lags = new Map<string, SinkLag>()
  private series = new Map<string, Series>()
  private topics: readonly string[] = []
  private answered = true

  constructor(
    private readonly offsetReader: OffsetReader,
    private readonly capacity: number,
    private readonly log: Logger,
  ) {}

  /** With no sinks to measure, it asks Kafka nothing. */
  async sample(sinks: Map<string, Subscription>, isConsuming: (name: string) => boolean): Promise<void> {
    const measures = await this.measureAll([...sinks.values()].filter(({ problem }) => !problem))
    const at = Date.now()
    const [lags, kept] = [new Map<string, SinkLag>(), new Map<string, Series>()]
    for (const [name, sink] of sinks) {
      const { group } = sink
      const now = measures.get(sink) ?? unknown(sink.problem ?? 'Kafka did not answer.')
      const series = (this.lags.get(name)?.group === group && this.series.get(name)) || new Series(this.capacity)
      series.add(at, now.total)
      kept.set(name, series)
      lags.set(name, {
        group,
        ...now,
        trend: trendOf(series.recent(), now.partitions, isConsuming(name)),
        at,
        get samples() {
          return series.samples()
        },
      })
    }
    this.lags = lags
    this.series = kept
  }

  private async measureAll(sinks: Subscription[]): Promise<Map<Subscription, Measure>> {
    if (sinks.length === 0) return new Map()
    try {
      if (sinks.some(({ byPattern }) => byPattern)) await this.listTopics()
      const positions = await this.offsetReader.read(
        sinks.map(({ group, topics }) => ({ group, topics: topics(this.topics) })),
      )
      const startOf = await this.starts(positions)
      this.answered = true
      return new Map(
        sinks.map((sink, index) => [
          sink,
          measure(sink.group, positions[index]!, sink.fromStart ? startOf : undefined),
        ]),
      )
    } catch (error) {
      if (this.answered) this.log.warn({ reason: (error as Error).message }, 'could not measure lag')
      this.answered = false
      return new Map()
    }
  }

  /** Kafka is asked only about topics in which a partition has records and no commit. */
  private async starts(positions: GroupPositions[]): Promise<StartOf> {
    const waiting = positions.flatMap(({ partitions }) =>
      partitions.filter(({ committed, end }) => committed === null && end),
    )
    const ranges =
      waiting.length > 0 ? await this.offsetReader.ranges([...new Set(waiting.map(({ topic }) => topic))]) : []
    const starts = new Map(ranges.map(({ topic, partition, start }) => [`${topic}/${partition}`, start]))
    return (topic, partition) => starts.get(`${topic}/${partition}`) ?? null
  }

  /** An unchanged list stays the same array, so that no pattern is matched against it again. */
  private async listTopics(): Promise<void> {
    const topics = (await this.offsetReader.topics()).sort()
    if (topics.join() !== this.topics.join()) this.topics = topics
  }
}
