import { toLogRecord, type RawRecord } from '@/prisma-free-state/kafkajs/raw-record'
import { Listeners } from '@/prisma-free-state/listeners'
import type { StoreLog } from '@/prisma-free-state/options'
import type { LogRecord } from '@/prisma-free-state/records'
import type { FetchListener } from './fetch-loop'
import { LatestRecords } from './latest-records'
import type { Decode } from './types'

/** Folds a log into a map. While a replay is under way, `current` stays as it was. */
export class TableState<Row> implements FetchListener {
  current = new Map<string, Row>()
  readonly subscribers: Listeners<[ReadonlySet<string> | 'all']>
  /** Sees every committed record, superseded or not. */
  readonly taps: Listeners<[RawRecord[] | 'reset']>
  private replay: LatestRecords | undefined

  constructor(
    private readonly decode: Decode<Row>,
    log: StoreLog,
  ) {
    this.subscribers = new Listeners(log)
    this.taps = new Listeners(log)
  }

  reset(): void {
    this.replay = new LatestRecords()
    this.taps.call('reset')
  }

  records(records: RawRecord[]): void {
    this.taps.call(records)
    if (this.replay) {
      for (const record of records) this.replay.add(record)
      return
    }
    const keys = this.apply(records, this.current)
    if (keys.size > 0) this.subscribers.call(keys)
  }

  replayed(): void {
    const fresh = new Map<string, Row>()
    this.apply(this.replay?.values() ?? [], fresh)
    this.current = fresh
    this.replay = undefined
  }

  private apply(records: Iterable<RawRecord>, rows: Map<string, Row>): Set<string> {
    const keys = new Set<string>()
    for (const record of records) {
      const { key } = record
      if (key === null) continue
      const row = this.decode(toLogRecord(record) as LogRecord & { key: string })
      if (row === undefined) rows.delete(key)
      else rows.set(key, row)
      keys.add(key)
    }
    return keys
  }
}
