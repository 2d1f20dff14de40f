import type { SaveRequest } from '@/lib/adapters/records/request'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { RunState } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'
import { capturesTable, SIGNAL_TOPIC } from '@/lib/domain/runs/add-table'
import { sameMarks } from '@/lib/domain/secrets/marks'
import type { App } from '@/lib/services/app'
import type { PreparedSave } from '@/lib/services/save/prepare'
import { previewSave } from '@/lib/services/save/preview'
import { opened } from '@/lib/services/secrets/opened'
import { sealed, type Current, type Decided } from '@/lib/services/write/commit'
import { askedMarks, askedState } from './asked'
import { droppedKeys } from './dropped-changes'
import { submission, submitted } from './messages'
import { ownRequest } from './stored'
import { outdated } from './view'

export function needsReview(
  caller: Caller,
  { cluster }: Current,
  { configChanged, reviewReasons }: PreparedSave,
): boolean {
  return configChanged && (reviewReasons.length > 0 || (cluster.settings.review && !isAdmin(caller)))
}

/** The reasons for a review that a request does not show. */
export function unseenReasons({ checks }: SaveRequest, { reviewReasons }: PreparedSave): PreparedSave['reviewReasons'] {
  return reviewReasons.filter(({ key, rule }) => !checks.reasons.some((seen) => seen.key === key && seen.rule === rule))
}

interface RequestInput {
  action: string
  state?: RunState
  comment?: string
  backfill?: string[]
}

/** Turns a save into a request, or into an amendment of its author's. The same save again writes nothing. */
export function decideRequest(
  app: App,
  caller: Caller,
  current: Current,
  prepared: PreparedSave,
  { action, state: wanted, comment, backfill }: RequestInput,
): Decided & { request: SaveRequest } {
  const { connectorKey, record } = current
  const { after, team, secretKeys, markedSecret, checkedByConnect, reviewReasons } = prepared
  const earlier = ownRequest(app, caller, connectorKey, 'save')
  const state = wanted === (record?.state ?? 'running') ? undefined : wanted

  const repeated =
    earlier?.status === 'open' &&
    earlier.team === team &&
    (!backfill || String(earlier.backfill) === String(backfill)) &&
    askedState(earlier, record) === state &&
    (comment ?? earlier.comment) === earlier.comment &&
    sameConfig(opened(app, connectorKey, earlier.config), after) &&
    sameMarks(askedMarks(earlier, record, after), markedSecret) &&
    unseenReasons(earlier, prepared).length === 0 &&
    !outdated(app, earlier, current)
  if (repeated) return { current, request: earlier, messages: [] }

  // A comment describes the changes that it came with, so it stays only while all of them do.
  const stillTrue =
    earlier && droppedKeys(app, earlier, prepared).length === 0 && (askedState(earlier, record) ?? state) === state
  const request: SaveRequest = {
    ...submission(app, caller, current, earlier, comment ?? (stillTrue ? earlier.comment : undefined)),
    base: record ? sealed(app, current, record, markedSecret) : null,
    kind: 'save',
    action,
    team,
    config: app.keyring.sealConfig(connectorKey, after, secretKeys),
    markedSecret: markedSecret.length > 0 ? markedSecret : undefined,
    state,
    backfill: backfill ?? earlier?.backfill?.filter((table) => capturesTable(after, table) && after[SIGNAL_TOPIC]),
    checks: {
      checkedByConnect,
      warnings: previewSave(app, current, prepared).warnings,
      reasons: reviewReasons.map(({ key, rule, message }) => ({ key, rule, message })),
    },
  }
  return { request, ...submitted(app, caller, current, request, earlier ? 'amend' : 'request', comment) }
}
