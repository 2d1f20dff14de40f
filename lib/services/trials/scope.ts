import { TRIAL_SECONDS } from '@/lib/contract/schemas/trial'
import type { Caller } from '@/lib/domain/access/caller'
import type { Config } from '@/lib/domain/connector/config'
import type { Change } from '@/lib/domain/connector/diff'
import type { App } from '@/lib/services/app'
import type { OwnedConnector } from '@/lib/services/records/access'

/** Leaves time to put the answer together, and to give the lease back. */
const SPARE_MS = 5000

export const trialDeadline = (): number => Date.now() + TRIAL_SECONDS * 1000 - SPARE_MS

/** What the parts of one trial share. */
export interface TrialScope {
  app: App
  caller: Caller
  connector: OwnedConnector
  /** Opened, and allowed by policy. */
  config: Config
  secretKeys: ReadonlySet<string>
  /** In epoch milliseconds. */
  deadline: number
  signal?: AbortSignal
  /** For history. The first lease is committed with it, and then takes it away. */
  event?: { changes?: Change[]; request?: string; comment?: string }
}

/** How a temporary connector's run ended. */
export type Ending =
  | { kind: 'done' | 'timed-out' }
  /** Connect's validation. */
  | { kind: 'refused'; detail: string }
  | { kind: 'failed'; trace: string }

export interface Observed {
  ending: Ending
  /** Whether a task got as far as running. */
  started: boolean
}
