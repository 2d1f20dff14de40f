import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import type { Precondition } from '@/lib/services/write/commit'
import { changeHeader } from './change-header'

export interface AutoRestartChange extends Precondition {
  enabled: boolean
  comment?: string
}

export function setAutoRestart(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { enabled, comment, ...precondition }: AutoRestartChange,
): Promise<ConnectorDetail> {
  return changeHeader(app, caller, connectorKey, {
    ...precondition,
    fields: { autoRestart: enabled ? undefined : false },
    isSet: (record) => enabled === (record.autoRestart !== false),
    action: enabled ? 'auto-restart-on' : 'auto-restart-off',
    comment,
    consequence: 'Patchbay does not restart it in any case',
  })
}
