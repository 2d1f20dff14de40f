import type { TopicAdmin, TopicSpec } from '@/prisma-free-state/admin/types'
import type { RecordPage, RecordQuery } from '@/prisma-free-state/browse/types'
import { StoreError, unavailable, type StoreErrorCode } from '@/prisma-free-state/errors'
import type { LogRecord, Message } from '@/prisma-free-state/records'
import type { Decode, LogHandler, Reader, TableFactory } from '@/prisma-free-state/table/types'
import type {
  Producer,
  ProducerOptions,
  Write,
  Writer,
  WriterFactory,
  WriterOptions,
} from '@/prisma-free-state/write/types'
import { readMemoryPage } from './memory-page'
import { MemoryTable } from './memory-table'

/**
 * A stand-in for the store in unit tests. It keeps the contracts of tables and writers: a write is checked against
 * tables that are at their end, and is stored whole or not at all. Several tables of one topic act as several replicas.
 */
export class MemoryStore implements TableFactory, WriterFactory, Pick<TopicAdmin, 'ensureTopics' | 'listTopics'> {
  /** The messages of each write that was stored, oldest first. */
  readonly commits: Message[][] = []
  /** While this is set, writes and reads to the end reject with `unavailable`. */
  down = false
  /** While this is set, a table moves only on `readToEnd`, and on a write that it guards. */
  lagging = false
  private readonly logs = new Map<string, LogRecord[]>()
  private readonly tables: MemoryTable<unknown>[] = []
  private readonly hooks: (() => unknown)[] = []
  private readonly faults: { code?: StoreErrorCode; committed?: boolean }[] = []

  records(topic: string): LogRecord[] {
    if (!this.logs.has(topic)) this.logs.set(topic, [])
    return this.logs.get(topic)!
  }

  /** Stores messages at once, as another process would. */
  append(...messages: Message[]): void {
    for (const { topic, key, value, headers = {}, timestamp = Date.now() } of messages) {
      this.records(topic).push({
        partition: 0,
        offset: this.records(topic).length,
        timestamp,
        key,
        value: value === null ? null : Buffer.from(value),
        headers: Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, Buffer.from(text)])),
      })
    }
    if (!this.lagging) for (const table of this.tables) table.catchUp()
  }

  /** The hook runs after the next write was handed in and before its check, which is where a rival can overtake it. */
  beforeNextWrite(hook: () => unknown): void {
    this.hooks.push(hook)
  }

  /** Rejects the next write that passes its check. With `committed` it is stored all the same. */
  failNextWrite(fault: { code?: StoreErrorCode; committed?: boolean } = {}): void {
    this.faults.push(fault)
  }

  table<Row>(topic: string, decode: Decode<Row>): MemoryTable<Row> {
    const table = new MemoryTable(topic, this.records(topic), decode, () => this.assertUp())
    this.tables.push(table)
    return table
  }

  lookup = this.table

  follow(topic: string, handler: LogHandler): Reader {
    handler.reset()
    return this.table(topic, (record) => void handler.record(record))
  }

  writer({ guards }: WriterOptions): Writer {
    return {
      write: async (write) => {
        await this.hooks.shift()?.()
        this.commit(write, guards as MemoryTable<unknown>[])
      },
      async stop() {},
    }
  }

  producer({ check = () => {} }: ProducerOptions = {}): Producer {
    let stopped = false
    return {
      send: async (messages) => {
        if (stopped) throw unavailable('The writer is stopped')
        this.commit({ locks: [], check, messages }, [])
      },
      stop: async () => void (stopped = true),
    }
  }

  async ensureTopics(topics: TopicSpec[]): Promise<void> {
    for (const { name } of topics) this.records(name)
  }

  async listTopics(): Promise<string[]> {
    this.assertUp()
    return [...this.logs.keys()].sort()
  }

  /** Every topic has the one partition 0. */
  async readRecords(query: RecordQuery): Promise<RecordPage> {
    this.assertUp()
    return readMemoryPage(this.logs, query)
  }

  /** No transaction is ever open here, so no reader is blocked and there is nothing to abort. */
  onBlocked = () => () => {}
  abortHangingTransaction = async () => {}
  close = async () => {}

  private commit({ check, messages }: Write, guards: MemoryTable<unknown>[]): void {
    this.assertUp()
    for (const guard of guards) guard.catchUp()
    check()
    const fault = this.faults.shift()
    if (messages.length > 0 && (!fault || fault.committed)) {
      this.commits.push(messages)
      this.append(...messages)
    }
    if (fault) throw new StoreError(fault.code ?? 'unavailable', 'Kafka did not confirm the write')
    for (const guard of guards) guard.catchUp()
  }

  private assertUp(): void {
    if (this.down) throw unavailable('Kafka is out of reach')
  }
}
