import { Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import { pausesByStopping } from '@/lib/domain/catalog/camel/reading'
import type { RunState } from '@/lib/domain/connector/config'
import { versionRefusal } from '@/lib/domain/plugins/connect-version'
import type { App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import type { Current } from '@/lib/services/write/commit'
import { recordCall } from './call-connect'

/** A frozen name has no record that could hold a run state, so the web asks Connect itself. */

/** Throws unless the connector in Connect is the one that the worker has claimed. */
export function checkFrozenState(app: App, { cluster, connectorKey }: Current, state: RunState): void {
  const { claim } = cluster.stored(connectorKey.name)
  const refuse = (why: string): never => {
    throw new Problem('conflict', `"${connectorKey.name}" is frozen, and ${why}.`)
  }
  if (claim?.phase !== 'applied') refuse('Patchbay has no claim on a connector of this name in Kafka Connect')
  if (describeCluster(app, cluster).condition === 'halted') refuse(`${connectorKey.cluster} is halted`)
  if (state === 'running' && claim!.state !== 'running')
    refuse(`was ${claim!.state} before that. Mend its record to resume it`)
}

/** The worker never undoes a pause or stop made in Connect, so it lasts until someone resumes the connector. */
export async function setFrozenState(
  app: App,
  caller: Caller,
  { cluster, connectorKey, connector }: Current,
  { state, action, comment }: { state: RunState; action: string; comment?: string },
): Promise<void> {
  const stops =
    state === 'paused' &&
    connector?.health !== 'paused' &&
    pausesByStopping(connector?.config ?? {}) &&
    !versionRefusal(describeCluster(app, cluster).connectVersion, 'stop')
  const call = cluster.connect.setState(connectorKey.name, stops ? 'stopped' : state, { patient: true })
  await recordCall(app, call, `is ${state}`, (confirmed) => {
    const notes = [
      'Asked of Kafka Connect directly, since the name is frozen.',
      stops && 'It was asked for a stop, since Camel would go on reading while paused.',
      !confirmed && 'It did not confirm.',
      comment,
    ]
    return { ...connectorKey, team: connector?.team, action, actor: caller, comment: notes.filter(Boolean).join(' ') }
  })
}
