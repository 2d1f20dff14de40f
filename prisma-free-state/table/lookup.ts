import type { StoreOptions } from '@/prisma-free-state/options'
import { MergedRows } from './merged-rows'
import { TopicReader } from './reader'
import type { Decode, Lookup } from './types'

export class TopicLookup<Row> extends TopicReader implements Lookup<Row> {
  private readonly rows: MergedRows<Row>

  constructor(options: StoreOptions, topic: string, decode: Decode<Row>) {
    const rows = new MergedRows(decode)
    super(options, topic, rows)
    this.rows = rows
  }

  get size(): number {
    return this.rows.size
  }

  get splitKeys(): number {
    return this.rows.splitKeys
  }

  get(key: string): Row | undefined {
    return this.rows.get(key)
  }
}
