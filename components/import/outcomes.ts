import type { Tone } from '@/components/ui/tone'
import type { ImportOutcome } from './rows'

/** In the order of the filters. */
export const OUTCOMES: Record<ImportOutcome, { before: string; after: string; tone: Tone }> = {
  created: { before: 'New', after: 'Created', tone: 'success' },
  changed: { before: 'Changed', after: 'Updated', tone: 'info' },
  requested: { before: 'Needs review', after: 'Waits for review', tone: 'warning' },
  unchanged: { before: 'Unchanged', after: 'Unchanged', tone: 'neutral' },
  refused: { before: 'Refused', after: 'Refused', tone: 'danger' },
  unknown: { before: 'Unknown', after: 'Unconfirmed', tone: 'warning' },
  unchecked: { before: 'Unchecked', after: 'Unchecked', tone: 'neutral' },
}

export const outcomeLabel = (outcome: ImportOutcome, saved: boolean): string =>
  OUTCOMES[outcome][saved ? 'after' : 'before']
