import type { LogRecord } from '@/prisma-free-state/records'
import type { Decode, Lookup, Table } from '@/prisma-free-state/table/types'

/** The table of `MemoryStore`. It has replayed its log by the time that it is made. */
export class MemoryTable<Row> implements Table<Row>, Lookup<Row> {
  readonly ready = true
  readonly following = true
  readonly splitKeys = 0
  lastContact = 0
  private position = 0
  private stopped = false
  private readonly rows = new Map<string, Row>()
  private readonly listeners = new Set<(keys: ReadonlySet<string>) => void>()

  constructor(
    readonly topic: string,
    private readonly log: LogRecord[],
    private readonly decode: Decode<Row>,
    private readonly assertUp: () => void,
  ) {
    this.catchUp()
  }

  get size(): number {
    return this.rows.size
  }

  get lag(): number {
    return this.log.length - this.position
  }

  get(key: string): Row | undefined {
    return this.rows.get(key)
  }

  entries(): IterableIterator<[string, Row]> {
    return this.rows.entries()
  }

  subscribe(listener: (keys: ReadonlySet<string>) => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  catchUp(): void {
    const keys = new Set<string>()
    while (!this.stopped && this.lag > 0) {
      const record = this.log[this.position++] as LogRecord & { key: string }
      const row = this.decode(record)
      if (row === undefined) this.rows.delete(record.key)
      else this.rows.set(record.key, row)
      keys.add(record.key)
    }
    this.lastContact = Date.now()
    if (keys.size > 0) for (const listener of this.listeners) listener(keys)
  }

  async whenReady(): Promise<void> {}

  async readToEnd(): Promise<void> {
    this.assertUp()
    this.catchUp()
  }

  async stop(): Promise<void> {
    this.stopped = true
  }
}
