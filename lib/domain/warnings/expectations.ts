import type { Direction } from '@/lib/domain/catalog/card'
import type { Config } from '@/lib/domain/connector/config'
import type { PolicyInput } from '@/lib/domain/policy/rule'
import { topicsRevealValues } from '@/lib/domain/topics/topic-usage'
import { listedTables, type ListedTable } from './listed-tables'
import { outsideTest } from './outside-topics'

/** What a config leads one to expect of a connector. It is worked out once for each config. */
export interface Expectations {
  direction: Direction
  team: string | null
  /** The tables whose rows a Debezium source should have copied. */
  tables: ListedTable[]
  isOutside: (topic: string) => boolean
  /** The longest time for which the sink's plugin is set to hold records back. */
  commitMs: number
  /** The size of a batch that it fills before it commits, if no clock ends that batch. */
  batchRecords: number
  /** Whether it reads a partition with no commit from the start. */
  fromStart: boolean
  skipsAborted: boolean
}

/** Settings of common sinks that put off a commit, with their unit in milliseconds. */
const COMMIT_INTERVALS = {
  'rotate.schedule.interval.ms': 1,
  'iceberg.control.commit.interval-ms': 1,
  'camel.aggregation.timeout': 1,
  'buffer.flush.time': 1000,
}
const BATCH_SIZES = ['flush.size', 'camel.aggregation.size']

const numberAt = (config: Config, key: string): number => Math.max(0, Number(config[key]) || 0)

/** The subject's config has its secrets hidden. */
export function expectationsOf(subject: PolicyInput): Expectations {
  const { config, direction, team } = subject
  const judgesTopics = direction === 'source' && !topicsRevealValues(config)
  const commitMs = Math.max(...Object.entries(COMMIT_INTERVALS).map(([key, unit]) => numberAt(config, key) * unit))
  const consumer = (key: string): string => config[`consumer.override.${key}`]?.trim().toLowerCase() ?? ''
  return {
    direction,
    team,
    tables: judgesTopics ? listedTables(subject) : [],
    isOutside: judgesTopics ? outsideTest(subject) : () => false,
    commitMs,
    batchRecords: commitMs > 0 ? 0 : Math.max(...BATCH_SIZES.map((key) => numberAt(config, key))),
    fromStart: ['', 'earliest'].includes(consumer('auto.offset.reset')),
    skipsAborted: consumer('isolation.level') === 'read_committed',
  }
}
