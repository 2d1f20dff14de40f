import type { SaveRequest } from '@/lib/adapters/records/request'
import { invalid, Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import { sameConfig } from '@/lib/domain/connector/diff'
import { isSealed } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'
import { authoriseSave } from '@/lib/services/save/authorise'
import { prepareSave, type PreparedSave } from '@/lib/services/save/prepare'
import type { Current } from '@/lib/services/write/commit'
import { askedMarks } from './asked'
import { unseenReasons } from './submit'

export const unapprovable = (reason: string): Problem =>
  new Problem('conflict', `${reason} It cannot be approved as it stands.`)

/** The save is judged afresh, as its author's: a reviewer's rights never widen it. */
export async function prepareRequested(
  app: App,
  author: Caller,
  current: Current,
  request: SaveRequest,
): Promise<PreparedSave> {
  const { config, reason } = app.keyring.openConfig(current.connectorKey, request.config)
  if (!config) throw unapprovable(reason)
  const secretKeys = Object.keys(config).filter((key) => isSealed(request.config[key]!))
  const team = authoriseSave(app, author, current, request.team)
  const input = { config, secretKeys, markedSecret: askedMarks(request, current.record, config) }
  const prepared = await prepareSave(app, author, current, team, input, { approved: true })
  if (prepared.errors.length > 0) throw invalid(prepared.errors)
  if (!sameConfig(prepared.after, config))
    throw unapprovable('The settings would add to the config that this request shows.')
  const [unseen] = unseenReasons(request, prepared)
  if (unseen)
    throw unapprovable(`Policy has a finding that this request does not show. ${unseen.key}: ${unseen.message}`)
  return prepared
}
