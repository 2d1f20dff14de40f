import { isSink } from '@/lib/adapters/lag/sinks'
import { invalid, notAttempted, Problem, refuseIf } from '@/lib/base/problem'
import { within } from '@/lib/base/time'
import { TRIAL_SECONDS, type Pasted, type Trial } from '@/lib/contract/schemas/trial'
import { readOnlyRefusal } from '@/lib/domain/access/access'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { withoutHeaderSecrets } from '@/lib/domain/runs/step-view'
import { trialRefusal } from '@/lib/domain/runs/support'
import { clusterOf, type App } from '@/lib/services/app'
import { amendedRequest, withRequestSecrets } from '@/lib/services/requests/amend'
import { authorMisfit, authorOf } from '@/lib/services/requests/author'
import { prepareRequested } from '@/lib/services/requests/prepare'
import { requireRequest } from '@/lib/services/requests/stored'
import { needsReview } from '@/lib/services/requests/submit'
import { reviewed } from '@/lib/services/requests/update'
import { connectorKeyOf, HELD, outdated } from '@/lib/services/requests/view'
import { authoriseSave } from '@/lib/services/save/authorise'
import { prepareSave, type ConfigInput, type PreparedSave } from '@/lib/services/save/prepare'
import { previewSave } from '@/lib/services/save/preview'
import { catchUp, readCurrent, type Current } from '@/lib/services/write/commit'
import { unrunChecks } from './checks'
import { trialDeadline, type TrialScope } from './scope'
import { trySink } from './try-sink'
import { trySource } from './try-source'
import { trialView } from './view'

type Attempt = Pick<TrialScope, 'app' | 'caller' | 'signal'> & { records?: Pasted; request?: string }

/** A trial runs plugin code with the config's secrets, so `prepare` has to refuse whatever a save could not apply. */
async function runTrial(
  { records, request, ...attempt }: Attempt,
  current: Current,
  prepare: () => Promise<PreparedSave>,
): Promise<Trial> {
  const deadline = trialDeadline()
  const prepared = await within(prepare(), deadline - Date.now())
  if (!prepared)
    throw notAttempted(
      `Kafka Connect did not validate the config within ${TRIAL_SECONDS} s. Check that its workers can reach the addresses in it.`,
    )
  const { after, secretKeys, team, checkedByConnect } = prepared
  const direction = isSink(current.cluster, after) ? 'sink' : 'source'
  if (records && direction === 'source')
    throw invalid([{ key: 'records', message: 'Only a sink is tried on pasted records.' }])
  const refusal = trialRefusal(after, direction)
  if (refusal) return { checks: unrunChecks(after, checkedByConnect, refusal), records: [], withheld: null, notes: [] }

  const scope: TrialScope = {
    ...{ ...attempt, deadline, secretKeys },
    connector: { ...current.connectorKey, team },
    config: withoutHeaderSecrets(after, secretKeys),
    event: { request, changes: previewSave(attempt.app, current, prepared).changes },
  }
  return trialView(
    { config: after, secretKeys },
    await (direction === 'sink' ? trySink(scope, records) : trySource(scope)),
  )
}

/** Tries a config, where the caller's save of it would apply with no review. */
export async function tryConnector(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { records, ...given }: ConfigInput & { records?: Pasted },
  signal?: AbortSignal,
): Promise<Trial> {
  await catchUp(app, clusterOf(app, connectorKey.cluster))
  const current = readCurrent(app, connectorKey)
  const amended = amendedRequest(app, caller, current, given.amends)
  const team = authoriseSave(app, caller, current, given.team)
  refuseIf('forbidden', current.held && !isAdmin(caller) ? HELD : null)
  return runTrial({ app, caller, signal, records }, current, async () => {
    const prepared = await prepareSave(
      app,
      caller,
      current,
      team,
      amended ? withRequestSecrets(app, current, amended, given) : given,
    )
    if (prepared.errors.length > 0) throw invalid(prepared.errors)
    if (needsReview(caller, current, prepared))
      throw new Problem(
        'forbidden',
        'This config needs a review before it may run. Ask for one: the reviewer can try it.',
      )
    return prepared
  })
}

/** Tries an open request for its reviewer, with its author's rights. */
export async function tryRequest(
  app: App,
  caller: Caller,
  id: string,
  { revision, records }: { revision: string; records?: Pasted },
  signal?: AbortSignal,
): Promise<Trial> {
  await catchUp(app, [...app.clusters.values()][0]!)
  const request = requireRequest(app, id)
  const current = readCurrent(app, connectorKeyOf(request))
  reviewed(caller, request, true, { revision })
  refuseIf('forbidden', readOnlyRefusal(current.cluster.rights))
  if (request.kind !== 'save') throw new Problem('conflict', 'This request holds no config to try.')
  refuseIf('conflict', outdated(app, request, current) ?? authorMisfit(app, request))
  return runTrial({ app, caller, signal, records, request: id }, current, () =>
    prepareRequested(app, authorOf(app, request), current, request),
  )
}
