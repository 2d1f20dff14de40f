import { Problem, refuseIf } from '@/lib/base/problem'
import { revisionRefusal } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { clusterOf, type App } from '@/lib/services/app'
import { catchUp, readCurrent, requireEditable, type Precondition } from '@/lib/services/write/commit'
import { findRevision } from './revisions'
import { planRevisionSave, type RevisionSave, type SecretChoice } from './save-revision'

export interface Rollback extends SecretChoice, Precondition {
  revision: string
  comment?: string
}

/** Takes a revision's config, and leaves the team and the run state as they are today. */
export async function planRollback(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  rollback: Rollback,
): Promise<RevisionSave> {
  await catchUp(app, clusterOf(app, connectorKey.cluster))
  const current = readCurrent(app, connectorKey)
  const connector = requireEditable(caller, current)
  if (current.declared.kind === 'absent')
    throw new Problem('conflict', `"${connectorKey.name}" is ${connector.sync}, so it has no record to roll back.`)

  const revision = await findRevision(app, connectorKey, rollback.revision)
  refuseIf('forbidden', revisionRefusal(caller, revision.team))

  // Without a condition, a rollback that lost a race with a deletion would create the connector again.
  const { comment, ifMatch = '*' } = rollback
  return planRevisionSave(app, caller, current, revision, rollback, { action: 'rollback', comment, ifMatch })
}
