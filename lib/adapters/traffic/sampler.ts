import type { Logger } from 'pino'
import type { GroupCommits, OffsetReader, TopicState } from '@/prisma-free-state/types'
import { OffsetSource } from './offset-source'
import type { Watched } from './watchlist'

const SILENT = 'Kafka did not answer.'
const UNLISTED = 'No topic that Patchbay may describe fits its config. It needs the ACL Describe on its topics.'
const UNPROVEN = 'Connect has not seen it write yet, and another connector writes its topics.'
/** Connect reports a stop before the tasks have ended, and by default gives them this long to write their last records. */
const TASK_SHUTDOWN_MS = 5000

type Commits = ReadonlyMap<string, GroupCommits> | undefined

/** Samples the traffic and lag of one Connect cluster. How many requests that takes depends on the brokers alone. */
export class Sampler {
  private readonly sources = new Map<string | undefined, OffsetSource>()

  /** `kafka` is the alias of the Kafka that Connect uses. */
  constructor(
    private readonly kafka: string | undefined,
    private readonly readerOf: (alias: string | undefined) => OffsetReader,
    private readonly log: Logger,
  ) {}

  /** With no connectors to measure, it asks Kafka nothing. */
  async sample(connectors: Watched[]): Promise<void> {
    for (const source of this.sources.values()) source.begin()
    const own = this.on(this.kafka)
    const listing = new Set<OffsetSource>()
    const groups: string[] = []
    for (const { sink, output } of connectors) {
      if (output?.byPattern) listing.add(this.on(output.kafka))
      if (sink?.subscription.byPattern) listing.add(own)
      if (sink && !sink.subscription.problem) groups.push(sink.subscription.group)
    }
    await Promise.all([...listing].map((source) => source.listTopics()))
    // Commits come first, so that none is ahead of its partition's end.
    const commits = groups.length > 0 ? await own.commits(groups) : undefined

    const wanted = new Wanted()
    for (const watched of connectors) {
      const { output } = watched
      if (output && !output.problem) wanted.add(this.on(output.kafka), output.topics(this.on(output.kafka).names))
      wanted.add(own, this.inputsOf(watched, commits))
    }
    await Promise.all([...wanted].map(([source, topics]) => source.describe(topics)))

    const at = Date.now()
    const written = new Set(connectors.flatMap(({ sink, reported }) => (sink ? [] : (reported ?? []))))
    for (const watched of connectors) {
      if (watched.sink) this.addSink(at, watched, own.failed ? undefined : commits)
      else this.addSource(at, watched, written)
    }
    await this.date(connectors)
  }

  private addSource(at: number, { traffic, output, reported, haltedBy }: Watched, written: Set<string>): void {
    const { kafka, byPattern, problem } = output!
    const source = this.on(kafka)
    const topics = output!.topics(source.names).map((topic) => source.stateOf(topic))
    // Kafka leaves the topics that it denies out of its list.
    const unlisted = byPattern && topics.every(({ state }) => state === 'missing')
    const foreign = topics.flatMap(({ topic }) =>
      reported && written.has(topic) && !reported.includes(topic) ? topic : [],
    )
    // Connect's report comes late, so a source that has just begun may be writing there too.
    const unproven = foreign.length > 0 && foreign.length === topics.length
    const reason = source.failed ? SILENT : unlisted ? UNLISTED : unproven ? UNPROVEN : undefined
    traffic.kafka = kafka
    traffic.add(at, { topics, foreign, active: haltedBy === undefined, problem: problem ?? reason })
  }

  private addSink(at: number, watched: Watched, all: Commits): void {
    const { traffic, output } = watched
    const { subscription, lag } = watched.sink!
    const { group, fromStart, byPattern } = subscription
    const [active, commits] = [watched.haltedBy === undefined, all?.get(group)]
    const topics = this.inputsOf(watched, all).map((topic) => this.on(this.kafka).stateOf(topic))
    lag.add(at, { subscription, commits, topics }, active)

    traffic.kafka = this.kafka
    traffic.deadLetterTopic = output && this.deadLetterTopicOf(output)
    if (subscription.problem || typeof commits !== 'object') {
      const refused = commits === 'denied' ? `Patchbay needs the ACL Describe on the group ${group}.` : SILENT
      return traffic.add(at, { topics, active, problem: subscription.problem ?? refused })
    }
    const unlisted = byPattern ? UNLISTED : 'Its topics are not known until it has committed an offset.'
    traffic.add(at, { topics, active, sink: { commits, fromStart }, problem: topics.length ? undefined : unlisted })
  }

  private deadLetterTopicOf({ kafka, topics, problem }: NonNullable<Watched['output']>): TopicState {
    const topic = topics([])[0]!
    return problem ? { topic, state: 'unknown', id: null, partitions: [] } : this.on(kafka).stateOf(topic)
  }

  /** A pattern that we cannot read leaves a sink's topics to its commits. */
  private inputsOf({ sink }: Watched, commits: Commits): string[] {
    if (!sink || sink.subscription.problem) return []
    const own = commits?.get(sink.subscription.group)
    return sink.subscription.topics(this.on(this.kafka).names) ?? (typeof own === 'object' ? [...own.keys()] : [])
  }

  /** Looks up, once for each topic, the last record from before this process watched. */
  private async date(connectors: Watched[]): Promise<void> {
    const wanted = new Wanted()
    const undated = connectors.flatMap((watched) => {
      const { traffic, sink, reported } = watched
      // What a topic held before a source first wrote it is not that source's.
      const topics = traffic.undated().filter((topic) => sink || (reported?.includes(topic) ?? true))
      wanted.add(this.on(traffic.kafka), topics)
      return topics.map((topic) => ({ watched, topic }))
    })
    const times = new Map(
      await Promise.all(
        [...wanted].map(async ([source, topics]) => [source, await source.maxTimestamps(topics)] as const),
      ),
    )
    for (const { watched, topic } of undated) {
      const known = times.get(this.on(watched.traffic.kafka))!
      const time = known.get(topic)
      // A record from after the connector halted is another producer's.
      if (known.has(topic))
        watched.traffic.date(topic, time && time < (watched.haltedBy ?? Infinity) + TASK_SHUTDOWN_MS ? time : undefined)
    }
  }

  private on(alias: string | undefined): OffsetSource {
    if (!this.sources.has(alias)) this.sources.set(alias, new OffsetSource(this.readerOf(alias), this.log))
    return this.sources.get(alias)!
  }
}

/** The topics to ask each Kafka about. */
class Wanted extends Map<OffsetSource, Set<string>> {
  add(source: OffsetSource, topics: string[]): void {
    if (topics.length > 0 && !this.has(source)) this.set(source, new Set())
    for (const topic of topics) this.get(source)!.add(topic)
  }
}
