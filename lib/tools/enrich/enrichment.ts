import type { Logger } from 'pino'
import type { Lookup, Relay, RelayFactory, TableFactory } from '@/prisma-free-state'
import { joiner, MISSES } from './join'
import { lookupDecoder, type LookupValue } from './lookup-table'
import { DEAD_REASONS, router } from './route'
import type { EnrichSpec } from './spec'

const REPORT_MS = 10_000

type Progress = Record<'records' | 'enriched' | 'misses' | 'deadLetters' | 'lag', number>

/** Replays the table, and only then joins the group and the logs. It runs until stopped, through any outage. */
export class Enrichment {
  readonly table: Lookup<LookupValue>
  private relay: Relay | undefined
  private readonly outcomes = new Map<string, number>()
  private readonly reporter = setInterval(() => this.report(), REPORT_MS)
  private warnedOfSplit = false

  constructor(
    store: TableFactory & RelayFactory,
    private readonly job: EnrichSpec & { needsKey: boolean },
    private readonly log: Logger,
  ) {
    const decode = lookupDecoder(job.fields)
    const table = (this.table = store.lookup(job.table, ({ value }) => decode(value)))
    log.info({ topic: job.table }, 'Replaying the table')
    void table.whenReady().then(() => {
      log.info({ topic: job.table, rows: table.size, group: job.group }, 'The table is replayed; reading the input')
      this.warnOfSplit()
      this.relay = store.relay({
        groupId: job.group,
        input: job.input,
        outputs: [job.output, job.deadLetter],
        // The table catches up before each batch, so no log is joined with an outdated or disconnected table.
        prepare: () => table.readToEnd(),
        route: router(
          job,
          joiner(job, (id) => table.get(id)),
        ),
        committed: (outcomes) => {
          for (const [outcome, count] of outcomes) this.outcomes.set(outcome, this.count([outcome]) + count)
        },
      })
    })
  }

  get restarts(): number {
    return this.relay?.restarts ?? 0
  }

  count(outcomes: readonly string[]): number {
    return outcomes.reduce((sum, outcome) => sum + (this.outcomes.get(outcome) ?? 0), 0)
  }

  positions(): { partition: number; committed: number; lag: number }[] {
    return (this.relay?.positions() ?? []).map(({ end, ...rest }) => ({
      ...rest,
      lag: Math.max(0, end - rest.committed),
    }))
  }

  progress(): Progress {
    const [enriched, misses, deadLetters] = [this.count(['enriched']), this.count(MISSES), this.count(DEAD_REASONS)]
    const lag = this.positions().reduce((sum, each) => sum + each.lag, 0)
    return { records: enriched + misses + deadLetters, enriched, misses, deadLetters, lag }
  }

  async stop(): Promise<void> {
    clearInterval(this.reporter)
    await this.relay?.stop()
    await this.table.stop()
    this.log.info(this.progress(), 'Stopped')
  }

  private report(): void {
    const { size: rows, lag: tableLag, following: tableReady } = this.table
    this.log.info({ ...this.progress(), rows, tableLag, tableReady }, 'Progress')
    this.warnOfSplit()
  }

  private warnOfSplit(): void {
    if (this.warnedOfSplit || this.table.splitKeys === 0) return
    this.warnedOfSplit = true
    this.log.warn(
      { topic: this.job.table, keys: this.table.splitKeys },
      'Keys are in several partitions of the table. The newest timestamp counts, but once Kafka drops a tombstone, ' +
        'an older value in another partition comes back at the next start',
    )
  }
}
