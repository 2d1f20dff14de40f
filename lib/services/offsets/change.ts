import { sealPlan, type OffsetPlan } from '@/lib/adapters/records/offsets'
import type { StoredRequest } from '@/lib/adapters/records/request'
import { notAttempted, Problem, refuseIf } from '@/lib/base/problem'
import { mapInTurns } from '@/lib/base/time'
import type { ChangeRequest } from '@/lib/contract/schemas/request'
import { authorise, revisionRefusal } from '@/lib/domain/access/access'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Offset, OffsetKind, OffsetOrder, OffsetsPreview } from '@/lib/domain/offsets/offsets'
import type { App } from '@/lib/services/app'
import { submission, submitted } from '@/lib/services/requests/messages'
import { ownRequest } from '@/lib/services/requests/stored'
import { requestView } from '@/lib/services/requests/view'
import { knownSecrets } from '@/lib/services/secrets/known-secrets'
import { change, commitAll, readCurrent, requireEditable } from '@/lib/services/write/commit'
import { applyPlan, earlierOffsetsEvent, stoppedOffsets } from './apply'
import { requireInRange } from './ranges'
import { keptPlan, kindOf } from './read'
import { replaceAll, resolveEdits, withoutUnchanged } from './resolve-edits'
import { describeSkipped, keepSkipped } from './skipped'
import { partitionId, planRows, versionOf } from './view'

export type OffsetChange = OffsetOrder & {
  /** Of the offsets that the caller saw. */
  version: string
  dryRun?: boolean
  /** Copies the records that a sink passes over to its dead-letter topic. */
  keepSkipped?: boolean
  comment?: string
}

export type OffsetOutcome =
  ({ outcome: 'ready' | 'done' | 'unchanged' } & OffsetsPreview) | { outcome: 'requested'; request: ChangeRequest }

const actionOf = (order: OffsetOrder): string =>
  'reset' in order ? 'reset-offsets' : 'restore' in order ? 'restore-offsets' : 'change-offsets'

export async function changeOffsets(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  wanted: OffsetChange,
): Promise<OffsetOutcome> {
  async function targets(before: Offset[], kind: OffsetKind): Promise<Offset[]> {
    if ('reset' in wanted) return replaceAll(before, [])
    if ('changes' in wanted) {
      const byId = new Map(await mapInTurns(before, (each) => [partitionId(app, each.partition), each] as const))
      return resolveEdits(wanted.changes, { kind, byId, secrets: await knownSecrets(app, connectorKey) })
    }
    const { plan, team } = await keptPlan(app, caller, connectorKey, wanted.restore)
    refuseIf('forbidden', revisionRefusal(caller, team))
    if (plan.kind !== kind) throw new Problem('conflict', `Those offsets are a ${plan.kind}'s, and this is a ${kind}.`)
    return replaceAll(before, plan.before)
  }

  const attempt = (): Promise<OffsetOutcome> =>
    change(app, connectorKey, async (current) => {
      const connector = requireEditable(caller, current)
      const before = await stoppedOffsets(app, current)
      if ((await versionOf(app, before)) !== wanted.version)
        throw new Problem('stale', 'The offsets have changed since you read them. Read them again.')

      const kind = kindOf(connector, before)
      const changes = await withoutUnchanged(before, await targets(before, kind))
      const plan: OffsetPlan = { kind, before, changes, reset: 'reset' in wanted }
      const needsReview = current.cluster.settings.review && !isAdmin(caller)
      const preview = { changes: await planRows(app, connectorKey, plan), needsReview }
      if (changes.length === 0) return { outcome: 'unchanged', ...preview, skipped: null }
      await requireInRange(app, connector, plan)
      const skipped = await describeSkipped(app, caller, connector, plan)
      refuseIf('conflict', wanted.keepSkipped ? skipped?.keepRefusal : null)
      if (wanted.dryRun) return { outcome: 'ready', ...preview, skipped }
      if (skipped)
        plan.skipped = { count: skipped.count, upperBound: skipped.upperBound, kept: Boolean(wanted.keepSkipped) }

      const [action, comment] = [actionOf(wanted), wanted.comment]
      if (!needsReview) {
        if (plan.skipped?.kept) await keepSkipped(app, caller, connector, plan)
        await app.history.append(earlierOffsetsEvent(app, caller, current, plan, { action, comment })).catch(() => {
          throw notAttempted('Kafka did not confirm keeping the earlier offsets, so nothing was changed.')
        })
        await applyPlan(app, caller, current, plan)
        return { outcome: 'done', ...preview, skipped }
      }
      const earlier = ownRequest(app, caller, connectorKey, 'offsets')
      const request: StoredRequest = {
        ...submission(app, caller, current, earlier, comment),
        kind: 'offsets',
        action,
        team: connector.team,
        offsets: sealPlan(app.keyring, connectorKey, plan),
      }
      await commitAll(app, [submitted(app, caller, current, request, earlier ? 'amend' : 'request', comment)])
      return { outcome: 'requested', request: await requestView(app, caller, request) }
    })

  // Someone who may not edit must not get in the way of someone who may.
  const { cluster, connector } = readCurrent(app, connectorKey)
  if (connector) authorise(caller, cluster.rights, 'edit', connector.team)
  return app.offsets.changeAlone(connectorKey, attempt)
}
