import type { TopicState } from '@/prisma-free-state/types'

export type { TopicState }

export interface TopicTraffic extends TopicState {
  /** This connector's rate on the topic. */
  perSecond: number | null
}

/** What a process knows of one connector's records. Times are epoch milliseconds, and null means unknown. */
export interface ConnectorTraffic {
  direction: 'source' | 'sink'
  /** The alias in `kafkaClusters` of the Kafka that holds its topics. Undefined for the registry's. */
  kafka?: string
  /** When it was sampled. */
  at: number
  perSecond: number | null
  /** When a record was last seen to move. Until then, the newest timestamp among the records that it has moved. */
  lastRecordAt: number | null
  /** This process has watched since then, and has seen nothing move. */
  quietSince: number | null
  /** Why `perSecond` is null. */
  problem?: string
  /** Those that a sink reads, or that hold a source's records. */
  topics: TopicTraffic[]
  deadLetterTopic?: TopicState
  /** The rates of the last half hour, oldest first. */
  samples(): { at: number; perSecond: number | null }[]
}
