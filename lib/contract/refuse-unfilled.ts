import { valueAt, type Config } from '@/lib/domain/connector/config'
import { holdsVariable, UNFILLED_SECRET } from '@/lib/domain/formats/unfilled'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import type { BatchItem } from './schemas/batch'

/** Refuses a previewed save that would put a variable in a key that only the server knows to be secret. */
export function refuseUnfilled(config: Config, item: BatchItem): BatchItem {
  const errors = item.changes
    .filter(({ key, after }) => after === HIDDEN && holdsVariable(valueAt(config, key) ?? ''))
    .map(({ key }) => ({ key, message: UNFILLED_SECRET }))
  return errors.length > 0 ? { ...item, outcome: 'refused', errors: [...item.errors, ...errors] } : item
}
