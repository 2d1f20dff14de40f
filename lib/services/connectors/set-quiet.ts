import { isDeepStrictEqual } from 'node:util'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { DEFAULT_ALLOWANCE, type QuietAllowance } from '@/lib/domain/connector/warning'
import type { App } from '@/lib/services/app'
import type { Precondition } from '@/lib/services/write/commit'
import { changeHeader } from './change-header'

export interface QuietChange extends Precondition, QuietAllowance {
  comment?: string
}

/** Connect hears nothing of it. */
export function setQuiet(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { limitSeconds, mayBeSilent, emptyTables, comment, ...precondition }: QuietChange,
): Promise<ConnectorDetail> {
  const wanted = { limitSeconds, mayBeSilent, emptyTables: [...new Set(emptyTables)].sort() }
  return changeHeader(app, caller, connectorKey, {
    ...precondition,
    fields: { quiet: isDeepStrictEqual(wanted, DEFAULT_ALLOWANCE) ? undefined : wanted },
    isSet: (record) => isDeepStrictEqual(wanted, record.quiet ?? DEFAULT_ALLOWANCE),
    action: 'set-quiet',
    comment,
    consequence: 'its record cannot be changed',
  })
}
