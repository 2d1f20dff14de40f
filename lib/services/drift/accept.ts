import { isConnectError } from '@/lib/adapters/connect/errors'
import { invalid, notAttempted } from '@/lib/base/problem'
import { authorise } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { Config } from '@/lib/domain/connector/config'
import { diffConfigs, type Change } from '@/lib/domain/connector/diff'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { maskedKeys } from '@/lib/domain/secrets/masks'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'
import { deletionMessages } from '@/lib/services/connectors/delete'
import { writtenConnector } from '@/lib/services/connectors/get'
import { commitSave, type Saved } from '@/lib/services/connectors/save'
import { decideState } from '@/lib/services/connectors/set-state'
import { hideChanges } from '@/lib/services/read-model/past-secrets'
import { decideSave } from '@/lib/services/save/decide'
import { change, commit, commitAll, type Current } from '@/lib/services/write/commit'
import { changedAgain, requireDrift, type DriftChoice } from './require-drift'
import { isShownDrift } from './shown-drift'

const MASKED = 'Kafka Connect masks this value, so it cannot be taken from there. Edit the connector, and enter it.'

export interface Acceptance extends DriftChoice {
  /** The differences that the caller saw. By default, those that the worker last published. */
  changes?: Change[]
}

/** Connect's config as a draft. Where Connect always masks or adds a key, the registry's side stays. */
async function draftFromConnect(
  current: Current,
  published: Change[],
  quoted: Change[] | undefined,
): Promise<{ config: Config; secretKeys: string[] }> {
  const { connectorKey, cluster, declared, connector } = current
  const actual = await cluster.connect.config(connectorKey.name, { patient: true }).catch((error: unknown) => {
    if (!isConnectError(error)) throw error
    throw error.code === 'absent' ? changedAgain(connectorKey.name) : notAttempted(error.message)
  })
  const ignored = cluster.stored(connectorKey.name).claim?.ignoredKeys ?? []
  const changes = diffConfigs(declared.kind === 'live' ? declared.config : {}, actual, ignored)
  if (!isShownDrift(changes, published, quoted)) throw changedAgain(connectorKey.name)

  await cluster.plugins.ensure(actual)
  const registry = Object.entries(connector!.config)
  const hidden = registry.flatMap(([key, value]) => (value === HIDDEN ? [key] : []))
  const masked = maskedKeys(actual, new Set([...cluster.plugins.secretKeys(actual), ...hidden])).filter((key) =>
    changes.some((each) => each.key === key),
  )
  if (masked.length > 0) throw invalid(masked.map((key) => ({ key, message: MASKED })))

  const config = Object.fromEntries([
    ...Object.entries(actual).filter(([key]) => !ignored.includes(key)),
    ...registry.filter(([key]) => ignored.includes(key)),
  ])
  return { config, secretKeys: hidden.filter((key) => Object.hasOwn(config, key)) }
}

/**
 * Makes the registry say what Connect has. A config is saved like any edit, through policy and review. Accepting a
 * deletion takes the right to delete, and resolves to nothing.
 */
export function acceptDrift(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  choice: Acceptance,
): Promise<Saved | undefined> {
  return change(app, connectorKey, async (current): Promise<Saved | undefined> => {
    const { kind, seen } = requireDrift(app, caller, current, choice)
    const notes = { action: 'accept-drift', comment: choice.comment }

    if (kind === 'deleted') {
      authorise(caller, current.cluster.rights, 'delete', current.connector!.team)
      const comment = choice.comment ?? 'It had been deleted directly in Kafka Connect.'
      await commit(app, current, deletionMessages(app, caller, current, { action: 'delete', comment }))
      return undefined
    }
    if (kind === 'state') {
      // While Connect's status is withheld or on the move, a guess of "running" could lift a pause.
      if (seen.health === 'starting' || seen.health === 'unknown') throw changedAgain(connectorKey.name)
      const state = seen.health === 'paused' || seen.health === 'stopped' ? seen.health : 'running'
      const comment = choice.comment ?? 'Accepted from Kafka Connect.'
      const decided = await decideState(app, caller, current, { state, comment })
      await commitAll(app, [decided])
      return { outcome: 'changed', connector: writtenConnector(app, caller, current, decided.revision) }
    }
    const { config, markedSecret } = current.connector!
    const published = hideChanges(app, connectorKey, seen.drift ?? [], config, markedSecret)
    const draft = await draftFromConnect(current, published, choice.changes)
    return commitSave(app, caller, await decideSave(app, caller, current, { ...draft, ...notes }))
  })
}
