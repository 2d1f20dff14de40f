import { isConnectError } from '@/lib/adapters/connect/errors'
import type { NewEvent } from '@/lib/adapters/records/history'
import { sealPlan, type OffsetPlan } from '@/lib/adapters/records/offsets'
import { Problem, refuseIf } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import { describeSkip, type Offset } from '@/lib/domain/offsets/offsets'
import { versionRefusal } from '@/lib/domain/plugins/connect-version'
import { scrubText } from '@/lib/domain/secrets/scrub-offsets'
import type { App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import { restartObstacle } from '@/lib/services/connectors/restart'
import { busyRefusal } from '@/lib/services/runs/stored'
import { knownSecrets } from '@/lib/services/secrets/known-secrets'
import type { Current, EventNotes } from '@/lib/services/write/commit'
import { readFailed } from './read'

/** Why no role may change this connector's offsets, stopped or not. */
export function offsetsObstacle(
  app: App,
  { cluster, connector, declared, held, connectorKey }: Current,
): string | null {
  if (!connector || connector.sync === 'unmanaged' || connector.sync === 'conflict')
    return `Patchbay does not manage "${connectorKey.name}", and so never changes its offsets.`
  if (declared.kind !== 'live') return `"${connectorKey.name}" is ${connector.sync}, so its offsets stay as they are.`
  if (held) return 'An outside write to it waits for an admin.'
  return (
    restartObstacle(app, connector) ?? versionRefusal(describeCluster(app, cluster).connectVersion, 'change-offsets')
  )
}

/** The offsets that a change starts from. They are read from Connect, and never from the cache. */
export async function stoppedOffsets(app: App, current: Current): Promise<Offset[]> {
  const { cluster, connectorKey } = current
  refuseIf('conflict', offsetsObstacle(app, current) ?? busyRefusal(app, connectorKey))
  const status = await cluster.connect.status(connectorKey.name).catch(readFailed)
  if (status.connector.state !== 'STOPPED')
    throw new Problem('conflict', `"${connectorKey.name}" is not stopped. Offsets change only while it is.`)
  return cluster.connect.offsets(connectorKey.name).catch(readFailed)
}

/** The event that keeps the earlier offsets. It is committed before Connect is asked, so that they are never lost. */
export function earlierOffsetsEvent(
  app: App,
  actor: Caller,
  current: Current,
  plan: OffsetPlan,
  notes: EventNotes,
): NewEvent {
  const { connectorKey, connector } = current
  const comment = [plan.skipped && describeSkip(plan.skipped), notes.comment].filter(Boolean).join(' ') || undefined
  return {
    ...connectorKey,
    ...notes,
    comment,
    team: connector?.team,
    actor,
    offsets: sealPlan(app.keyring, connectorKey, plan),
  }
}

/** History already tells of the change, so a failure is noted there too. */
export async function applyPlan(app: App, caller: Caller, current: Current, plan: OffsetPlan): Promise<void> {
  const { cluster, connectorKey, connector } = current
  try {
    await (plan.reset
      ? cluster.connect.resetOffsets(connectorKey.name)
      : cluster.connect.alterOffsets(connectorKey.name, plan.changes))
  } catch (error) {
    if (!isConnectError(error)) throw error
    const refused = error.code === 'rejected' || error.code === 'absent'
    const comment = `${error.message} ${refused ? 'The offsets were not changed.' : 'The offsets may or may not have changed.'}`

    const action = refused ? 'offsets-refused' : 'offsets-unconfirmed'
    await app.history
      .append({ ...connectorKey, team: connector?.team, action, actor: caller, comment })
      .catch(() => app.log.warn(connectorKey, 'a failed change of offsets is missing from history'))
    // Whoever may change or approve offsets may read traces.
    const secrets = error.detail && (await knownSecrets(app, connectorKey).catch(() => undefined))
    const detail = secrets ? ` It says: ${scrubText(error.detail, secrets).slice(0, 500)}` : ''
    throw new Problem(refused ? 'conflict' : 'unavailable', comment + detail)
  }
}
