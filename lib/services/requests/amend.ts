import type { SaveRequest } from '@/lib/adapters/records/request'
import { invalid, Problem, refuseIf } from '@/lib/base/problem'
import { authorise } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import { rebase, renameMarks, type Rebased } from '@/lib/domain/catalog/editing/rebase'
import { mapConfig, valueAt, type Config } from '@/lib/domain/connector/config'
import { keepSecrets } from '@/lib/domain/secrets/kept-secrets'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'
import { cardForConfig } from '@/lib/services/cards/offers'
import { filledIn } from '@/lib/services/save/fill-in'
import type { ConfigInput } from '@/lib/services/save/prepare'
import { opened } from '@/lib/services/secrets/opened'
import { readCurrent, type Current } from '@/lib/services/write/commit'
import { askedMarks } from './asked'
import { isActive, requireRequest } from './stored'
import { amendRefusal, connectorKeyOf, shownBase, shownProposal } from './view'

/** The request that a save amends, if it names one. Throws unless the caller may amend it. */
export function amendedRequest(
  app: App,
  caller: Caller,
  { connectorKey, cluster }: Current,
  id?: string,
): SaveRequest | undefined {
  if (id === undefined) return undefined
  const request = requireRequest(app, id)
  refuseIf('forbidden', amendRefusal(caller, request))
  if (request.kind !== 'save' || request.cluster !== connectorKey.cluster || request.name !== connectorKey.name) {
    throw new Problem(
      'conflict',
      `That request is not for the config of "${connectorKey.name}" on ${connectorKey.cluster}.`,
    )
  }
  if (!isActive(request)) throw new Problem('conflict', `That request has been ${request.status}.`)
  authorise(caller, cluster.rights, 'edit', request.team)
  return request
}

/** Replaces each `[hidden]` that stands for one of the request's secrets, under the same rule about addresses as an edit. */
export function withRequestSecrets(
  app: App,
  { connectorKey, record }: Current,
  request: SaveRequest,
  given: ConfigInput,
): ConfigInput {
  const asked = opened(app, connectorKey, request.config)
  const [base, today] = [opened(app, connectorKey, request.base?.config), opened(app, connectorKey, record?.config)]
  const shown = shownProposal(app, request)
  // Where the request's step has moved to another alias, the old keys are those of the connector's own step.
  const renamed = Object.entries(amendmentStart(app, request.id)?.stale?.renamed ?? {})
  const vacated = renamed.flatMap(([key, now]) => (Object.hasOwn(given.config, now) ? key : []))
  // A secret that the request left alone, and that has been replaced since, must not come back with an amendment.
  const isConnectors = (key: string): boolean =>
    given.config[key] === HIDDEN &&
    (valueAt(shown, key) !== HIDDEN || vacated.includes(key) || (asked[key] === base[key] && today[key] !== base[key]))

  const sent = filledIn(app.settings, connectorKey, given.config, asked)
  const { config, kept, errors } = keepSecrets(sent, asked, shown)
  const refused = errors.filter(({ key }) => !isConnectors(key))
  if (refused.length > 0) throw invalid(refused)

  const resolved = mapConfig(given.config, (value, key) => (isConnectors(key) ? value : config[key]!))
  const { markedSecret = askedMarks(request, record, resolved) } = given
  return { ...given, config: resolved, secretKeys: kept, markedSecret }
}

interface AmendmentStart {
  config: Config
  revision: string | null
  markedSecret: string[]
  edits: Config
  editedMarks: string[]
  /** How the request was merged with what has been saved since, if the config has changed. */
  stale?: Rebased & { by: string | null }
}

/** What the form opens with: the connector as it is today, and as `edits` the request's changes on top of that. */
export function amendmentStart(app: App, id: string): AmendmentStart | undefined {
  const request = requireRequest(app, id)
  if (request.kind !== 'save') return undefined
  const { connector, record } = readCurrent(app, connectorKeyOf(request))
  const [asked, config] = [shownProposal(app, request), connector?.config ?? {}]
  const rebased =
    record && request.base
      ? rebase(shownBase(app, request), asked, config, cardForConfig(app, request.cluster, asked))
      : undefined
  const edits = rebased?.config ?? asked
  const marks = rebased ? renameMarks(request.markedSecret ?? [], rebased) : request.markedSecret
  return {
    config,
    revision: connector?.revision ?? null,
    markedSecret: record?.markedSecret ?? [],
    edits,
    editedMarks: askedMarks({ ...request, markedSecret: marks }, record, edits),
    stale: rebased?.theirs.length ? { ...rebased, by: connector?.changedBy ?? null } : undefined,
  }
}
