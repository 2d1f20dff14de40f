import type { Logger } from 'pino'
import type { SinkLag } from '@/lib/connector/lag'
import type { GroupGauge } from '@/prisma-free-state/types'
import { measure, unknown, type Measure } from './measure'
import { Series } from './series'
import type { Subscription } from './subscription'

/** The lag of one Connect cluster's sinks. */
export class Sampler {
  lags = new Map<string, SinkLag>()
  private series = new Map<string, Series>()
  private topics: readonly string[] = []
  private answered = true

  constructor(
    private readonly gauge: GroupGauge,
    private readonly capacity: number,
    private readonly log: Logger,
  ) {}

  /** With no sinks to measure, it asks Kafka nothing. */
  async sample(sinks: Map<string, Subscription>): Promise<void> {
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
        trend: series.trend(),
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
      const positions = await this.gauge.read(
        sinks.map(({ group, topics }) => ({ group, topics: topics(this.topics) })),
      )
      this.answered = true
      return new Map(sinks.map((sink, index) => [sink, measure(sink.group, positions[index]!)]))
    } catch (error) {
      if (this.answered) this.log.warn({ reason: (error as Error).message }, 'could not measure lag')
      this.answered = false
      return new Map()
    }
  }

  /** An unchanged list stays the same array, so that no pattern is matched against it again. */
  private async listTopics(): Promise<void> {
    const topics = (await this.gauge.topics()).sort()
    if (topics.join() !== this.topics.join()) this.topics = topics
  }
}
