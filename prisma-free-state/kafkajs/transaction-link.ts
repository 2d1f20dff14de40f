import kafkajs, { type Cluster } from 'kafkajs'
import { createCluster } from './cluster'
import { findCoordinator, takeFence, whenFree, type Coordinator } from './coordinator'
import { produceBatch, type Author } from './produce'
import type { Session } from './session'
import { fetchStableOffset, type Source } from './stable-offset'

const STEP_MS = 10_000
const SEQUENCES = 2 ** 31

export interface Batch {
  topic: string
  count: number
  encode(author: Author, sequence: number): Buffer
}

interface Target {
  broker: Coordinator
  partition: number
  maxBytes: number
  sequence: number
}

async function maxBytesOf(broker: Coordinator, topic: string): Promise<number> {
  const { resources } = await broker.describeConfigs({
    resources: [
      { type: kafkajs.ConfigResourceTypes.TOPIC, name: topic, configNames: ['max.message.bytes', 'segment.bytes'] },
    ],
  })
  const limits = resources[0]!.configEntries.map(({ configValue }) => Number(configValue)).filter((bytes) => bytes > 0)
  return Math.min(...limits)
}

async function findTarget(cluster: Cluster, topic: string, source: Source): Promise<Target> {
  const partitions = cluster.findTopicPartitionMetadata(topic)
  const partition = source.partition % partitions.length
  const [nodeId] = Object.keys(cluster.findLeaderForPartitions(topic, [partition]))
  if (nodeId === undefined) throw new Error(`partition ${partition} of ${topic} has no leader`)
  const broker = (await cluster.findBroker({ nodeId })) as Coordinator
  return { broker, partition, maxBytes: await maxBytesOf(broker, topic), sequence: 0 }
}

/**
 * The fence of one input partition, with the leaders and coordinators as they were when it was taken. Nothing is ever
 * sent twice: after any error, open another.
 */
export class TransactionLink {
  private constructor(
    private readonly session: Session,
    private readonly source: Source,
    private readonly author: Author,
    private readonly coordinators: { transaction: Coordinator; group: Coordinator },
    private readonly targets: Map<string, Target>,
  ) {}

  /** Fences the last holder, and resolves once its transaction is decided in every log. */
  static open(session: Session, source: Source, outputs: string[]): Promise<TransactionLink> {
    return session.run(async () => {
      // Nothing else may go into the id: all who can commit this offset have to fence each other.
      const transactionalId = `${source.groupId}:${source.topic}:${source.partition}`
      const cluster = createCluster(session.kafka)
      await cluster.connect()
      await cluster.addMultipleTargetTopics(outputs)
      const targets = new Map<string, Target>()
      for (const topic of outputs) targets.set(topic, await findTarget(cluster, topic, source))
      const group = await findCoordinator(cluster, 'group', source.groupId)
      const { coordinator: transaction, author } = await takeFence(cluster, transactionalId)
      return new TransactionLink(session, source, author, { transaction, group }, targets)
    }, STEP_MS)
  }

  /** The largest batch that the topic takes. */
  maxBytes(topic: string): number {
    return this.targets.get(topic)!.maxBytes
  }

  /** Asks for the topics' limits again, and resolves to whether one has changed. */
  async renewLimits(): Promise<boolean> {
    let changed = false
    for (const [topic, target] of this.targets) {
      const maxBytes = await this.step(() => maxBytesOf(target.broker, topic))
      changed ||= maxBytes !== target.maxBytes
      target.maxBytes = maxBytes
    }
    return changed
  }

  /** The group's coordinator may apply the last holder's commit a moment after the fence is ours, so this waits for that. */
  async committedOffset(): Promise<number | undefined> {
    const offset = await this.step(() => fetchStableOffset(this.coordinators.group, this.source))
    return offset < 0 ? undefined : offset
  }

  /** Opens a transaction, which will hold records for these topics and move the group's offset. */
  async begin(outputs: string[], offset: number): Promise<void> {
    const { author, coordinators } = this
    const { groupId, topic, partition } = this.source
    await this.step(() => coordinators.transaction.addOffsetsToTxn({ ...author, groupId }))
    const offsets = [{ topic, partitions: [{ partition, offset: String(offset) }] }]
    await this.step(() => coordinators.group.txnOffsetCommit({ ...author, groupId, topics: offsets }))
    const topics = outputs.map((name) => ({ topic: name, partitions: [this.targets.get(name)!.partition] }))
    if (topics.length > 0) await this.step(() => coordinators.transaction.addPartitionsToTxn({ ...author, topics }))
  }

  async send(batch: Batch): Promise<void> {
    const target = this.targets.get(batch.topic)!
    const bytes = batch.encode(this.author, target.sequence)
    await this.step(() => produceBatch(target.broker, this.author, batch.topic, target.partition, bytes))
    target.sequence = (target.sequence + batch.count) % SEQUENCES
  }

  async end(outcome: 'commit' | 'abort'): Promise<void> {
    const transactionResult = outcome === 'commit'
    await this.step(() => this.coordinators.transaction.endTxn({ ...this.author, transactionResult }))
  }

  private step<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    return this.session.run(() => whenFree(ask), STEP_MS)
  }
}
