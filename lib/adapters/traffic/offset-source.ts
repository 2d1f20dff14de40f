import type { Logger } from 'pino'
import type { GroupCommits, OffsetReader, TopicState } from '@/prisma-free-state/types'

/** Each partition costs its broker a read from disk, so a start with many topics dates them over a few samples. */
const DATED_AT_ONCE = 5000

/** What one sample asks of one Kafka cluster, and the answers. Once a request has failed, the sample asks no more. */
export class OffsetSource {
  failed = false
  /** An unchanged list stays the same array, so that no pattern is matched against it again. */
  names: readonly string[] = []
  private states = new Map<string, TopicState>()
  private warned = false

  constructor(
    private readonly reader: OffsetReader,
    private readonly log: Logger,
  ) {}

  begin(): void {
    this.warned = this.failed
    this.failed = false
    this.states = new Map()
  }

  async listTopics(): Promise<void> {
    const names = (await this.ask(() => this.reader.topics()))?.sort()
    if (names && names.join() !== this.names.join()) this.names = names
  }

  commits(groups: string[]): Promise<Map<string, GroupCommits> | undefined> {
    return this.ask(() => this.reader.commits(groups))
  }

  async describe(topics: Set<string>): Promise<void> {
    this.states = (await this.ask(() => this.reader.describe([...topics]))) ?? this.states
  }

  stateOf(topic: string): TopicState {
    return this.states.get(topic) ?? { topic, state: 'unknown', id: null, partitions: [] }
  }

  /** It has an entry for each topic that Kafka answered for, which is undefined if the topic has no timestamp. */
  async maxTimestamps(topics: Set<string>): Promise<Map<string, number | undefined>> {
    const asked = [...topics].slice(0, DATED_AT_ONCE)
    const times = await this.ask(() => this.reader.maxTimestamps(asked))
    return new Map(times && asked.map((topic) => [topic, times.get(topic)]))
  }

  private async ask<Answer>(request: () => Promise<Answer>): Promise<Answer | undefined> {
    if (this.failed) return undefined
    try {
      return await request()
    } catch (error) {
      if (!this.warned) this.log.warn({ reason: (error as Error).message }, 'could not measure traffic and lag')
      this.failed = true
      return undefined
    }
  }
}
