import { appliedRecord } from '@/lib/adapters/records/declared'
import { randomId } from '@/lib/adapters/records/revision'
import { Problem } from '@/lib/base/problem'
import type { Settle } from '@/lib/contract/schemas/adoption'
import { authorise, requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { clusterOf, notFound, type App } from '@/lib/services/app'
import { requireDefinition } from '@/lib/services/save/check-config'
import {
  change,
  checkPrecondition,
  commit,
  requireConnector,
  sealed,
  type Current,
  type Precondition,
} from '@/lib/services/write/commit'
import type { Message } from '@/prisma-free-state/types'
import { adoptionMessages, configToAdopt, adoptedRevision } from './adopted-record'
import { readConnect } from './read-connect'
import { releaseMessages } from './release'

function restore(app: App, caller: Caller, current: Current, { comment }: Settle): Message[] {
  const record = appliedRecord(current.cluster.stored(current.connectorKey.name).claim!)
  const { reason } = app.keyring.openConfig(current.connectorKey, record.config)
  if (reason) throw new Problem('conflict', `${reason} Release the connector, and adopt it again.`)
  const after = { ...record, revision: randomId(), author: caller.name }
  return adoptionMessages(app, caller, current, { action: 'restore', after, comment })
}

async function resolve(
  app: App,
  caller: Caller,
  current: Current,
  { action, secrets, comment }: Settle,
): Promise<Message[]> {
  if (action === 'drop') return releaseMessages(app, caller, current, comment)
  const { connectorKey, cluster, declared } = current
  if (declared.kind !== 'live') throw notFound(connectorKey)
  const found = (await readConnect(cluster))(connectorKey.name)
  const adopts = { fingerprint: found.fingerprint, overwrite: action === 'overwrite' }
  if (action === 'take') {
    const adopted = await configToAdopt(current, found, secrets)
    const after = adoptedRevision(app, caller, current, adopted, declared.record.team)
    return adoptionMessages(app, caller, current, { action: 'adopt', after, comment, adopts })
  }
  if (declared.outside) await requireDefinition(cluster, declared.config)
  const after = { ...sealed(app, current, declared.record), revision: randomId(), author: caller.name }
  return adoptionMessages(app, caller, current, { action: 'overwrite', after, comment, adopts })
}

/** Ends a conflict in one of three ways, or restores an orphan. */
export async function settleConnector(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  settle: Settle & Precondition,
): Promise<void> {
  requireAdmin(caller)
  authorise(caller, clusterOf(app, connectorKey.cluster).rights, 'edit', null)
  await change(app, connectorKey, async (current) => {
    const { sync } = requireConnector(current)
    checkPrecondition(current, settle)
    const orphan = settle.action === 'restore'
    if (sync !== (orphan ? 'orphaned' : 'conflict')) {
      const expected = orphan ? 'orphaned' : 'in conflict'
      throw new Problem('conflict', `"${connectorKey.name}" is not ${expected}: its sync is ${sync}.`)
    }
    await commit(app, current, await (orphan ? restore : resolve)(app, caller, current, settle))
  })
}
