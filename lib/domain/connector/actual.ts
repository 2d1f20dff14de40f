import type { Config } from './config'
import type { ConnectorStatus } from './health'

/** What Connect reports of one name. */
export interface Actual {
  exists: boolean
  /** Connect may give no config for a connector that exists, as during a delete. */
  config?: Config
  status?: ConnectorStatus
  /** Why Connect fails on reading this one connector, in Patchbay's own words. */
  broken?: string
}

export const ABSENT: Actual = { exists: false }
