import type { SaveRequest } from '@/lib/adapters/records/request'
import type { FieldError } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import { valueAt } from '@/lib/domain/connector/config'
import { diffConfigs } from '@/lib/domain/connector/diff'
import type { App } from '@/lib/services/app'
import type { PreparedSave } from '@/lib/services/save/prepare'
import { opened } from '@/lib/services/secrets/opened'
import type { Current } from '@/lib/services/write/commit'
import { ownRequest } from './stored'

/** The keys that a request changes, and that the save which replaces it does not set to the same value. */
export function droppedKeys(app: App, request: SaveRequest, { after }: PreparedSave): string[] {
  const [base, asked] = [opened(app, request, request.base?.config), opened(app, request, request.config)]
  return diffConfigs(base, asked).flatMap((change) => (valueAt(after, change.key) === change.after ? [] : change.key))
}

/** For a save that was not made from the caller's open request, and would replace it. */
export function warnOfReplacing(
  app: App,
  caller: Caller,
  { connectorKey }: Current,
  prepared: PreparedSave,
): FieldError[] {
  const request = prepared.configChanged ? ownRequest(app, caller, connectorKey, 'save') : undefined
  if (request?.status !== 'open') return []
  const message = 'Your open request changes this key. This save replaces that request, and drops that change.'
  return droppedKeys(app, request, prepared).map((key) => ({ key, message }))
}
