import { randomId } from '@/lib/adapters/records/revision'
import { invalid, Problem } from '@/lib/base/problem'
import type { BulkResult } from '@/lib/contract/schemas/adoption'
import type { Selection } from '@/lib/contract/schemas/selection'
import { requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { requireDefinition } from '@/lib/services/save/check-config'
import { changeEach } from '@/lib/services/write/change-each'
import { requireConnector, sealed } from '@/lib/services/write/commit'
import { revisionMessages } from '@/lib/services/write/registry-messages'
import { selectConnectorKeys } from './select'

export interface Reassignment {
  connectors: Selection
  team: string
  comment?: string
}

/** Changes the owner and nothing else, so the worker makes no call to Connect. */
export async function reassignConnectors(app: App, caller: Caller, wanted: Reassignment): Promise<BulkResult[]> {
  requireAdmin(caller)
  const { connectors, team, comment } = wanted
  if (!Object.hasOwn(app.settings.teams, team)) throw invalid([{ key: 'team', message: `There is no team "${team}".` }])

  return changeEach(app, selectConnectorKeys(app, connectors), async (current) => {
    const { cluster, declared } = current
    const connector = requireConnector(current)
    if (declared.kind !== 'live') throw new Problem('conflict', `It is ${connector.sync}, so it cannot be reassigned.`)
    if (current.held)
      throw new Problem('conflict', 'An outside write to it waits for an admin. Accept or replace that first.')
    if (declared.record.team === team) return []
    if (declared.outside) await requireDefinition(cluster, declared.config)

    const after = { ...sealed(app, current, declared.record), revision: randomId(), team, author: caller.name }
    return revisionMessages(app, caller, current, { action: 'reassign', after, comment })
  })
}
