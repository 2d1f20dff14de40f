import { appliedRecord } from '@/lib/adapters/records/declared'
import { randomId } from '@/lib/adapters/records/revision'
import { Problem } from '@/lib/base/problem'
import { requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import { maskedDiff, type Change } from '@/lib/domain/connector/diff'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'
import { shownConfig } from '@/lib/services/read-model/connector-view'
import { opened } from '@/lib/services/secrets/opened'
import { audit, change, checkPrecondition, commit, readCurrent, type Precondition } from '@/lib/services/write/commit'
import { nextRecord, nextTombstone } from '@/lib/services/write/registry-messages'

/** From what was last applied to an outside write that waits for an admin. Undefined if none waits. */
export function heldChanges(app: App, connectorKey: ConnectorKey): Change[] | undefined {
  const { held, record, connector, cluster } = readCurrent(app, connectorKey)
  if (!held || !record || !connector) return undefined
  const applied = cluster.stored(connectorKey.name).claim?.record
  return maskedDiff(
    [opened(app, connectorKey, applied?.config), opened(app, connectorKey, record.config)],
    [applied ? shownConfig(cluster, applied) : {}, connector.config],
  )
}

/** Writes back what was last applied. If nothing was, the name leaves the registry, and Connect is not touched. */
export async function discardHeldWrite(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { comment, ...precondition }: Precondition & { comment?: string },
): Promise<void> {
  requireAdmin(caller)
  await change(app, connectorKey, async (current) => {
    const { cluster, held, record } = current
    checkPrecondition(current, precondition)
    if (!held || !record) throw new Problem('conflict', `No outside write to "${connectorKey.name}" is waiting.`)

    const { claim } = cluster.stored(connectorKey.name)
    const [id, author] = [randomId(), caller.name]
    const after = claim ? { ...appliedRecord(claim), revision: id, author } : null
    await commit(app, current, [
      after ? nextRecord(current, after) : nextTombstone(current, { id, order: 'release', author }),
      audit(app, caller, current, { action: 'discard-outside-write', after, comment }),
    ])
  })
}
