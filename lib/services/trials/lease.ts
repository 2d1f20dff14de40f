import { runOf, runsOn } from '@/lib/adapters/records/control'
import { eventMessage } from '@/lib/adapters/records/history'
import { randomId } from '@/lib/adapters/records/revision'
import { runKey, type Run, type RunOf } from '@/lib/adapters/records/run'
import { namesOf } from '@/lib/adapters/runs/scratch'
import { Problem } from '@/lib/base/problem'
import { within } from '@/lib/base/time'
import type { Caller } from '@/lib/domain/access/caller'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { RunNames } from '@/lib/domain/runs/run-config'
import { clusterOf, type App } from '@/lib/services/app'
import { requireUnreadScratch, requireWorker, runFields, runMessage } from '@/lib/services/runs/stored'
import { catchUp } from '@/lib/services/write/commit'
import type { TrialScope } from './scope'

export const TRIALS_AT_ONCE = { caller: 2, cluster: 8 }
const RELEASE_MS = 3000

export type Lease = RunOf<'trial'>

const leasesOn = (app: App, cluster: string): Run[] =>
  runsOn(app.control, cluster).filter((run) => run.kind === 'trial' && run.endsAt > Date.now())

/** A trial that has ended counts for its cluster until the worker has removed its connector. */
function requireRoom(app: App, caller: Caller, cluster: string): void {
  const own = [...app.clusters.keys()]
    .flatMap((each) => leasesOn(app, each))
    .filter(({ author }) => author.id === caller.id)
  if (own.length >= TRIALS_AT_ONCE.caller)
    throw new Problem(
      'rate-limited',
      `You have ${TRIALS_AT_ONCE.caller} trials under way. Wait for one to end, or cancel it.`,
    )
  const prefix = runKey(cluster, '')
  const unremoved = [...app.status.entries()].filter(([key]) => key.startsWith(prefix) && !app.control.get(key))
  if (leasesOn(app, cluster).length + unremoved.length >= TRIALS_AT_ONCE.cluster)
    throw new Problem(
      'rate-limited',
      `${cluster} has ${TRIALS_AT_ONCE.cluster} trials under way. Try again in a moment.`,
    )
}

const release = (app: App, leases: Run[]): Promise<void> =>
  app.writer.write({ locks: [], check: () => undefined, messages: leases.map((lease) => runMessage(app, lease, true)) })

/** Has the worker run a temporary connector while `work` lasts. If this process dies, the lease runs out by itself. */
export async function withLease<Result>(
  scope: TrialScope,
  { configFor, reads }: { configFor: (names: RunNames) => Config; reads: boolean },
  work: (lease: Lease, names: RunNames) => Promise<Result>,
): Promise<Result> {
  const { app, caller, connector, deadline, event } = scope
  const { cluster, name, team } = connector
  const id = randomId()
  const names = namesOf(app.settings, { cluster, id })
  requireWorker(app, clusterOf(app, cluster))
  requireUnreadScratch(app, clusterOf(app, cluster), id)
  const config = app.keyring.sealNote(connector, JSON.stringify(configFor(names)))
  const lease: Lease = {
    ...runFields(id, connector, caller),
    kind: 'trial',
    team,
    revision: null,
    config,
    reads,
    endsAt: deadline,
  }
  const audit =
    event && eventMessage(app.topics.history, { cluster, name, team, action: 'trial', actor: caller, ...event })
  // One lock for all, so that each lease is counted by the next.
  await app.writer.write({
    locks: ['trials'],
    check: () => requireRoom(app, caller, cluster),
    messages: [runMessage(app, lease), ...(audit ? [audit] : [])],
  })
  scope.event = undefined
  try {
    return await work(lease, names)
  } finally {
    await within(
      release(app, [lease]).catch(() => undefined),
      RELEASE_MS,
    )
  }
}

export function requireLease({ app, signal }: TrialScope, { cluster, id, endsAt }: Lease): void {
  const removed = !runOf(app.control, cluster, id) && Date.now() < endsAt
  if (signal?.aborted || removed) throw new Problem('conflict', 'The trial was cancelled.')
}

export async function cancelTrials(app: App, caller: Caller, { cluster, name }: ConnectorKey): Promise<void> {
  await catchUp(app, clusterOf(app, cluster))
  const own = leasesOn(app, cluster).filter((lease) => lease.name === name && lease.author.id === caller.id)
  if (own.length > 0) await release(app, own)
}
