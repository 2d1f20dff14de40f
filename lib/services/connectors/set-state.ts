import { randomId, type Revision } from '@/lib/adapters/records/revision'
import { Problem, refuseIf } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { RunState } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { versionRefusal } from '@/lib/domain/plugins/connect-version'
import type { App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import { requireDefinition } from '@/lib/services/save/check-config'
import {
  change,
  checkPrecondition,
  commitAll,
  requireOperable,
  sealed,
  type Current,
  type Decided,
  type Precondition,
} from '@/lib/services/write/commit'
import { revisionMessages } from '@/lib/services/write/registry-messages'
import { getConnector, writtenConnector } from './get'
import { checkFrozenState, setFrozenState } from './set-frozen-state'

export const STATE_ACTIONS: Record<RunState, string> = { running: 'resume', paused: 'pause', stopped: 'stop' }

export interface StateChange extends Precondition {
  state: RunState
  comment?: string
}

/** A pause must neither wait for an admin nor approve a held outside write, so it goes by what was last applied. */
export async function recordToKeep(app: App, current: Current): Promise<Revision> {
  const { connectorKey, cluster, declared, connector, held } = current
  const applied = cluster.stored(connectorKey.name).claim?.record
  if (declared.kind === 'live' && held && applied) return applied
  if (declared.kind !== 'live' || held) {
    throw new Problem(
      'conflict',
      `"${connectorKey.name}" is ${connector?.sync}, so Patchbay does not change its run state.`,
    )
  }
  if (declared.outside) await requireDefinition(cluster, declared.config)
  return sealed(app, current, declared.record)
}

/** A Connect that cannot stop a connector would leave it running. */
export function requireStoppable(app: App, { cluster }: Current): void {
  refuseIf('conflict', versionRefusal(describeCluster(app, cluster).connectVersion, 'stop'))
}

function checkStateChange(app: App, caller: Caller, current: Current, wanted: StateChange): void {
  requireOperable(caller, current)
  checkPrecondition(current, wanted)
  if (wanted.state === 'stopped') requireStoppable(app, current)
}

/** For a name that is frozen: throws its refusal, or gives the call that asks Connect. It writes no record. */
export function decideFrozenState(
  app: App,
  caller: Caller,
  current: Current,
  wanted: StateChange,
): () => Promise<void> {
  const { state, comment } = wanted
  checkStateChange(app, caller, current, wanted)
  checkFrozenState(app, current, state)
  return () => setFrozenState(app, caller, current, { state, action: STATE_ACTIONS[state], comment })
}

export async function decideState(
  app: App,
  caller: Caller,
  current: Current,
  wanted: StateChange,
): Promise<Decided & { revision: Revision }> {
  const { state, comment } = wanted
  checkStateChange(app, caller, current, wanted)

  const id = randomId()
  const kept = await recordToKeep(app, current)
  const revision = { ...kept, revision: id, state, stateRevision: id, author: caller.name }
  const messages = revisionMessages(app, caller, current, { action: STATE_ACTIONS[state], after: revision, comment })
  return { current, revision, messages }
}

/**
 * Pauses, stops or resumes, with no validation. It writes even if the registry has this state already: that is how
 * Resume lifts a pause made directly in Connect.
 */
export function setState(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  wanted: StateChange,
): Promise<ConnectorDetail> {
  return change(app, connectorKey, async (current) => {
    if (current.declared.kind === 'frozen') {
      await decideFrozenState(app, caller, current, wanted)()
      return getConnector(app, caller, connectorKey)
    }
    const decided = await decideState(app, caller, current, wanted)
    await commitAll(app, [decided])
    return writtenConnector(app, caller, current, decided.revision)
  })
}
