/** The words in which pages tell of an event. Search looks for the same ones. */

const LABELS = new Map([
  ['create', 'Created'],
  ['edit', 'Edited'],
  ['rollback', 'Rolled back'],
  ['restore', 'Restored'],
  ['delete', 'Deleted'],
  ['pause', 'Paused'],
  ['stop', 'Stopped'],
  ['resume', 'Resumed'],
  ['restart', 'Restarted'],
  ['reset-topics', 'Active topics reset'],
  ['change-offsets', 'Offsets changed'],
  ['reset-offsets', 'Offsets reset'],
  ['restore-offsets', 'Offsets put back'],
  ['offsets-refused', 'Offset change refused'],
  ['offsets-unconfirmed', 'Offset change unconfirmed'],
  ['auto-restart', 'Restarted automatically'],
  ['auto-restart-on', 'Automatic restart on'],
  ['auto-restart-off', 'Automatic restart off'],
  ['set-quiet', 'Allowed quiet changed'],
  ['drift', 'Drifted'],
  ['repair', 'Repaired'],
  ['restore-drift', 'Restored over a drift'],
  ['accept-drift', 'Drift accepted'],
  ['reassign', 'Reassigned'],
  ['adopt', 'Adopted'],
  ['release', 'Released'],
  ['promote', 'Promoted'],
  ['request', 'Requested'],
  ['request-deletion', 'Deletion requested'],
  ['overwrite', 'Overwritten'],
  ['amend', 'Amended'],
  ['reject', 'Rejected'],
  ['withdraw', 'Withdrawn'],
  ['close-request', 'Request closed'],
  ['mark-secrets', 'Secret marks changed'],
  ['reseal', 'Resealed'],
  ['outside-write', 'Outside write'],
  ['outside-delete', 'Outside deletion'],
  ['accept-outside-write', 'Outside write accepted'],
  ['discard-outside-write', 'Outside write discarded'],
  ['accept-cluster', 'Kafka cluster accepted'],
  ['view-records', 'Records viewed'],
  ['view-traces', 'Full traces viewed'],
  ['view-dead-letters', 'Dead letters viewed'],
  ['download-dead-letters', 'Dead letters downloaded'],
  ['mark-dead-letters', 'Dead letters dealt with'],
  ['unmark-dead-letters', 'Dead letters reopened'],
  ['trial', 'Tried'],
  ['set-aside', 'Set-aside started'],
  ['set-aside-ended', 'Set-aside ended'],
  ['resend', 'Resend started'],
  ['resend-ended', 'Resend ended'],
  ['add-table', 'Table added'],
  ['backfill', 'Backfill started'],
  ['backfill-ended', 'Backfill ended'],
  ['cancel-run', 'Run cancelled'],
  ['end-sessions', 'Sessions ended'],
])

/** An action that this release does not know is shown as it was written. */
export const actionLabel = (action: string): string => LABELS.get(action) ?? action

interface Doers {
  action: string
  actor: string | null
  approver?: string | null
  unverified: boolean
}

export function byline({ action, actor, approver, unverified }: Doers): string {
  if (action === 'drift') return 'noticed by the worker'
  const nobody = action === 'close-request' ? 'by Patchbay' : 'by the worker'
  const by = actor ? `by ${actor}` : unverified ? 'written straight to the topic' : nobody
  return approver ? `${by}, approved by ${approver}` : by
}

export interface MarkChanges {
  added: string[]
  removed: string[]
}

export function marksLine({ added, removed }: MarkChanges): string {
  const sentence = (words: string, keys: string[]): string[] =>
    keys.length > 0 ? [`${words}: ${keys.join(', ')}.`] : []
  return [...sentence('Marked as secret', added), ...sentence('No longer marked as secret', removed)].join(' ')
}

export interface StateChange {
  before: string
  after: string
}

export const stateLine = ({ before, after }: StateChange): string => `Run state: ${before} → ${after}`
