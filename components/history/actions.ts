import type { Tone } from '@/components/ui/tone'

const ACTIONS = new Map<string, [label: string, tone?: Tone]>([
  ['create', ['Created', 'success']],
  ['edit', ['Edited', 'info']],
  ['rollback', ['Rolled back', 'accent']],
  ['restore', ['Restored', 'success']],
  ['delete', ['Deleted', 'danger']],
  ['pause', ['Paused']],
  ['stop', ['Stopped']],
  ['resume', ['Resumed']],
  ['restart', ['Restarted']],
  ['change-offsets', ['Offsets changed', 'accent']],
  ['reset-offsets', ['Offsets reset', 'accent']],
  ['restore-offsets', ['Offsets put back', 'accent']],
  ['offsets-refused', ['Offset change refused', 'danger']],
  ['offsets-unconfirmed', ['Offset change unconfirmed', 'warning']],
  ['reassign', ['Reassigned']],
  ['adopt', ['Adopted', 'success']],
  ['release', ['Released']],
  ['promote', ['Promoted', 'accent']],
  ['request', ['Requested']],
  ['request-deletion', ['Deletion requested']],
  ['overwrite', ['Overwritten', 'warning']],
  ['amend', ['Amended']],
  ['reject', ['Rejected', 'danger']],
  ['withdraw', ['Withdrawn']],
  ['reseal', ['Resealed']],
  ['outside-write', ['Outside write', 'warning']],
  ['outside-delete', ['Outside deletion', 'warning']],
  ['accept-outside-write', ['Outside write accepted']],
  ['discard-outside-write', ['Outside write discarded']],
  ['accept-cluster', ['Kafka cluster accepted']],
])

/** An action that this release does not know is shown as it was written. */
export const actionLabel = (action: string): string => ACTIONS.get(action)?.[0] ?? action
export const actionTone = (action: string): Tone => ACTIONS.get(action)?.[1] ?? 'neutral'
