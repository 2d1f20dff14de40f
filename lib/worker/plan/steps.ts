import type { Live } from '@/lib/adapters/records/declared'
import type { Revision } from '@/lib/adapters/records/revision'
import type { Replaced, Restarts } from '@/lib/adapters/records/status'

/** Steps back off in these groups, so that a rejected config never holds up a pause or a deletion. */
export type BackoffKey = 'config' | 'state' | 'removal' | 'repair' | 'restart'

/** A step that calls Connect. `repair` puts back what someone changed there. */
export type ConnectStep =
  | { kind: 'create' | 'update' | 'set-state'; live: Live; repair: boolean }
  | { kind: 'delete' }
  /** Restarts whatever has failed. */
  | { kind: 'restart' }
  /** Drops an intent once Connect confirms that it came to nothing. */
  | { kind: 'abandon' }

/** A step that only writes the claim. */
export type ClaimStep =
  /**
   * Takes a connector that has this record's config, or else that of `earlierIntent`. Unless `stateDone`,
   * its run state is still to be asked for.
   */
  | { kind: 'claim'; record: Revision; stateDone: boolean; maskedKeys?: string[]; earlierIntent?: Replaced }
  /** Brings the claim up to date with a record that needs no call. */
  | { kind: 'note'; record: Revision }
  /** Notes that Connect has the config that a restore asked for. */
  | { kind: 'restored'; revision: string | undefined }
  /** Plans, calls off or forgets automatic restarts. */
  | { kind: 'schedule'; restarts: Restarts | undefined }
  /** Turns a claim from another Kafka cluster into an intent. */
  | { kind: 'demote' }
  /** Seals all the claim's secrets with the current key: those of an older key, and those that it holds in clear. */
  | { kind: 'reseal' }
  /** Drops the claim, and leaves whatever Connect has. */
  | { kind: 'release' }

/** A step that changes nothing. It has to come before another, which is not safe on the facts at hand. */
export type CheckStep =
  /** Reads the registry and control topics to their ends. */
  | { kind: 'confirm-order'; order: string }
  /** Makes the next pass read the connector's config anew. */
  | { kind: 'reread-config' }
  /** Waits until Connect has worked through the requests that it has queued. */
  | { kind: 'await-queue' }

export type ReconcileStep = ConnectStep | ClaimStep | CheckStep

const BACKOFF_KEYS: Partial<Record<ReconcileStep['kind'], BackoffKey>> = {
  create: 'config',
  update: 'config',
  'set-state': 'state',
  delete: 'removal',
  abandon: 'removal',
  'await-queue': 'removal',
  restart: 'restart',
}

export const backoffKeyOf = (step: ReconcileStep): BackoffKey | undefined => BACKOFF_KEYS[step.kind]
export const isRepair = (step: ReconcileStep): boolean => 'repair' in step && step.repair
