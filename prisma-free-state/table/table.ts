import type { RawRecord } from '@/prisma-free-state/kafkajs/raw-record'
import type { StoreOptions } from '@/prisma-free-state/options'
import { TopicReader } from './reader'
import { TableState } from './table-state'
import type { Decode, Table } from './types'

export class TopicTable<Row> extends TopicReader implements Table<Row> {
  private readonly rows: TableState<Row>

  constructor(options: StoreOptions, topic: string, decode: Decode<Row>) {
    const rows = new TableState(decode, options.log)
    super(options, topic, rows)
    this.rows = rows
  }

  get size(): number {
    return this.rows.current.size
  }

  get(key: string): Row | undefined {
    return this.rows.current.get(key)
  }

  entries(): IterableIterator<[string, Row]> {
    return this.rows.current.entries()
  }

  subscribe(listener: (keys: ReadonlySet<string> | 'all') => void): () => void {
    return this.rows.subscribers.add(listener)
  }

  /** Lets a writer look for its own records among those that are read. */
  tap(listener: (records: RawRecord[] | 'reset') => void): () => void {
    return this.rows.taps.add(listener)
  }

  protected override announceReplay(): void {
    this.rows.subscribers.call('all')
  }
}
