import type { Tone } from '@/components/ui/tone'

const TONES = new Map<string, Tone>([
  ['create', 'success'],
  ['edit', 'info'],
  ['rollback', 'accent'],
  ['restore', 'success'],
  ['delete', 'danger'],
  ['change-offsets', 'accent'],
  ['reset-offsets', 'accent'],
  ['restore-offsets', 'accent'],
  ['offsets-refused', 'danger'],
  ['offsets-unconfirmed', 'warning'],
  ['drift', 'warning'],
  ['repair', 'success'],
  ['restore-drift', 'accent'],
  ['accept-drift', 'accent'],
  ['adopt', 'success'],
  ['promote', 'accent'],
  ['overwrite', 'warning'],
  ['reject', 'danger'],
  ['outside-write', 'warning'],
  ['outside-delete', 'warning'],
  ['end-sessions', 'warning'],
])

export const actionTone = (action: string): Tone => TONES.get(action) ?? 'neutral'
