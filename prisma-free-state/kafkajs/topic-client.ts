import { connectCluster, type RawBroker } from './cluster'
import { fetchBatches, LONG_POLL_MS, type Fetched } from './fetch'
import { fetchIdentity, type TopicIdentity } from './identity'
import type { Session } from './session'

const REQUEST_MS = 5000
const FETCH_MS = LONG_POLL_MS + 13_000
const READ_UNCOMMITTED = 0
const READ_COMMITTED = 1
const LATEST = -1
const EARLIEST = -2

/** An offset for each partition. */
export type Offsets = Map<number, number>

export interface PartitionLeader {
  broker: RawBroker
  partitions: number[]
}

/**
 * A topic client reads one topic from the leaders that it had when the client was opened, so after any error open
 * another. It never answers from a later topic of the same name, whose records would mix with the old ones. kafkajs
 * keeps a second connection to each broker for fetches, so no other request waits behind a long poll.
 */
export class TopicClient {
  private verifiedAt = Date.now()
  private lastEnds: Promise<unknown> = Promise.resolve()
  private nextEnds: Promise<Offsets> | undefined

  private constructor(
    readonly session: Session,
    private readonly topic: string,
    readonly leaders: PartitionLeader[],
    readonly identity: TopicIdentity,
  ) {}

  static open(session: Session, topic: string): Promise<TopicClient> {
    return session.run(async () => {
      const cluster = await connectCluster(session.kafka, [topic])
      const all = cluster.findTopicPartitionMetadata(topic).map(({ partitionId }) => partitionId)
      const leaders: PartitionLeader[] = []
      for (const [nodeId, partitions] of Object.entries(cluster.findLeaderForPartitions(topic, all))) {
        leaders.push({ broker: (await cluster.findBroker({ nodeId })) as RawBroker, partitions })
      }
      if (!leaders[0]) throw new Error('the topic has no partition with a leader')
      const { id } = await fetchIdentity(leaders[0].broker, topic)
      return new TopicClient(session, topic, leaders, { id, partitions: all.length })
    }, 2 * REQUEST_MS)
  }

  starts(): Promise<Offsets> {
    return this.listOffsets(EARLIEST)
  }

  lastStable(): Promise<Offsets> {
    return this.listOffsets(LATEST, READ_COMMITTED)
  }

  /**
   * The high watermarks, of this very topic and not of a successor with its name. Callers share a request, but never
   * one that was sent before they asked.
   */
  ends(): Promise<Offsets> {
    if (this.nextEnds) return this.nextEnds
    const ends = this.lastEnds.then(async () => {
      this.nextEnds = undefined
      const offsets = await this.listOffsets(LATEST)
      await this.verify()
      return offsets
    })
    this.lastEnds = ends.catch(() => {})
    return (this.nextEnds = ends)
  }

  async fetch({ broker, partitions }: PartitionLeader, positions: Offsets, maxBytes?: number): Promise<Fetched[]> {
    // The broker fills its answer in the order asked, so rotating keeps one busy partition from starving the rest.
    partitions.push(partitions.shift()!)
    const from = partitions.map((partition): [number, number] => [partition, positions.get(partition) ?? 0])
    const fetched = await this.session.run(() => fetchBatches(broker, this.topic, from, maxBytes), FETCH_MS)
    // Fetching from a topic that was deleted and refilled meanwhile raises no error.
    if (Date.now() - this.verifiedAt >= 1000) await this.verify()
    return fetched
  }

  private async verify(): Promise<void> {
    const askedAt = Date.now()
    const now = await this.session.run(() => fetchIdentity(this.leaders[0]!.broker, this.topic), REQUEST_MS)
    if (now.id !== this.identity.id) throw new Error('the topic was deleted and made again')
    if (now.partitions !== this.identity.partitions) throw new Error('the topic has gained partitions')
    this.verifiedAt = askedAt
  }

  /** At the other isolation level, and in `admin.fetchTopicOffsets`, the latest offset is the last stable one. */
  private async listOffsets(timestamp: number, isolationLevel = READ_UNCOMMITTED): Promise<Offsets> {
    const ask = ({ broker, partitions }: PartitionLeader): ReturnType<RawBroker['listOffsets']> =>
      broker.listOffsets({
        isolationLevel,
        topics: [{ topic: this.topic, partitions: partitions.map((partition) => ({ partition, timestamp })) }],
      })
    const answers = await this.session.run(() => Promise.all(this.leaders.map(ask)), REQUEST_MS)
    const partitions = answers.flatMap(({ responses }) => responses.flatMap((topic) => topic.partitions))
    return new Map(partitions.map(({ partition, offset }) => [partition, Number(offset)]))
  }
}
