import { Counter, Gauge, type Registry } from 'prom-client'
import type { Enrichment } from './enrichment'
import { MISSES } from './join'
import { DEAD_REASONS } from './route'

type Samples = [labels: Record<string, string | number>, value: number][]

/** Everything is read from the enrichment at a scrape. */
export function registerMetrics(registry: Registry, enrichment: Enrichment): void {
  const { table } = enrichment
  function define(name: string, help: string, labelNames: string[], read: () => Samples | number): void {
    new (name.endsWith('_total') ? Counter : Gauge)({
      name: `patchbay_enrich_${name}`,
      help,
      labelNames,
      registers: [registry],
      collect(this: Counter | Gauge) {
        const samples = read()
        this.reset()
        if (typeof samples === 'number') this.inc(samples)
        else for (const [labels, value] of samples) this.inc(labels, value)
      },
    })
  }
  const byReason = (reasons: readonly string[]) => (): Samples =>
    reasons.map((reason) => [{ reason }, enrichment.count([reason])])

  define('records_total', 'Logs whose result this process has committed.', [], () => enrichment.progress().records)
  define('enriched_total', 'Logs that got a row attached.', [], () => enrichment.count(['enriched']))
  define('misses_total', 'Logs that passed unchanged.', ['reason'], byReason(MISSES))
  define('dead_letters_total', 'Logs that went to the dead-letter topic.', ['reason'], byReason(DEAD_REASONS))
  define(
    'restarts_total',
    'Errors after which a partition began again from its committed offset.',
    [],
    () => enrichment.restarts,
  )
  define('committed_offset', 'The committed offset of each assigned input partition.', ['partition'], () =>
    enrichment.positions().map(({ partition, committed }) => [{ partition }, committed]),
  )
  define('lag', 'Offsets from the committed one to the end of each assigned input partition.', ['partition'], () =>
    enrichment.positions().map(({ partition, lag }) => [{ partition }, lag]),
  )
  define('table_rows', 'Keys in the table.', [], () => table.size)
  define('table_lag', 'Offsets of the table that are still to be read.', [], () => table.lag)
  define('table_split_keys', 'Keys with records in several partitions of the table.', [], () => table.splitKeys)
  define('table_ready', '0 while the table is being replayed or is cut off, else 1.', [], () => Number(table.following))
}
