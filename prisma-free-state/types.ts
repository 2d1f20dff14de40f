import type { OffsetReaderFactory } from './admin/offset-types'
import type { Probes, TopicAdmin } from './admin/types'
import type { RecordBrowser } from './browse/types'
import type { LeaderElection } from './leader/types'
import type { RelayFactory } from './relay/types'
import type { TableFactory } from './table/types'
import type { RecordAppender, WriterFactory } from './write/types'

export type * from './admin/offset-types'
export type * from './admin/types'
export type * from './browse/types'
export type * from './leader/types'
export type * from './options'
export type * from './records'
export type * from './relay/types'
export type * from './table/types'
export type * from './write/types'

/**
 * The store is all of its jobs on one Kafka cluster. Only the code that opens it needs this type: other callers name
 * the jobs that they use. Values are bytes, and what they mean is left to the caller.
 */
export interface Store
  extends
    TableFactory,
    WriterFactory,
    LeaderElection,
    RelayFactory,
    TopicAdmin,
    OffsetReaderFactory,
    RecordBrowser,
    RecordAppender,
    Probes {
  /** Stops everything that this store made. */
  close(): Promise<void>
}
