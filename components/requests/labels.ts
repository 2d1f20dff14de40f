import type { Tone } from '@/components/ui/tone'
import type { RequestStatus, RequestSummary } from '@/lib/contract/schemas/request'

export const STATUSES: Record<RequestStatus, { filter: string; label: string; tone: Tone }> = {
  open: { filter: 'Open', label: 'Waits for review', tone: 'warning' },
  rejected: { filter: 'Rejected', label: 'Rejected', tone: 'danger' },
  approved: { filter: 'Approved', label: 'Approved', tone: 'success' },
  withdrawn: { filter: 'Withdrawn', label: 'Withdrawn', tone: 'neutral' },
}

const VERBS = new Map([
  ['create', 'Create'],
  ['rollback', 'Roll back'],
  ['promote', 'Promote'],
  ['delete', 'Delete'],
  ['change-offsets', 'Change the offsets of'],
  ['reset-offsets', 'Reset the offsets of'],
  ['restore-offsets', 'Put back the offsets of'],
  ['set-aside', 'Set a record aside for'],
  ['resend', 'Resend the dead letters of'],
  ['add-table', 'Add a table to'],
  ['backfill', 'Backfill a table of'],
])

export const titleOf = ({ action, name }: RequestSummary): string => `${VERBS.get(action) ?? 'Change'} ${name}`
