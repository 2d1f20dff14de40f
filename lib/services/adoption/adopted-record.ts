import type { Adoption } from '@/lib/adapters/records/adoption'
import { marksOf } from '@/lib/adapters/records/marks'
import { randomId, type Revision } from '@/lib/adapters/records/revision'
import { Problem, refuseIf } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import { mapConfig, sizeProblem, valueAt, type Config, type RunState } from '@/lib/domain/connector/config'
import { runStateOf } from '@/lib/domain/connector/health'
import { unaddressableName } from '@/lib/domain/connector/names'
import { isMask, maskedKeys } from '@/lib/domain/secrets/masks'
import { isReference } from '@/lib/domain/secrets/references'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'
import { requireDefinition } from '@/lib/services/save/check-config'
import { audit, type Current } from '@/lib/services/write/commit'
import { nextRecord, orderWithdrawal } from '@/lib/services/write/registry-messages'
import type { Message } from '@/prisma-free-state/types'
import type { ConnectorInConnect } from './read-connect'

/** A connector of Connect's as it would be stored. */
export interface AdoptedConfig {
  /** Opened, with the given values in place of masks. */
  config: Config
  secretKeys: Set<string>
  /** Masked, and not given. */
  missing: string[]
  /** Undefined if Connect shows none. */
  state: RunState | undefined
}

/** Neither policy nor validation may refuse here: the connector runs already. */
export async function configToAdopt(
  { connectorKey, cluster }: Current,
  found: ConnectorInConnect,
  given: Config = {},
): Promise<AdoptedConfig> {
  const named = found.config.name === connectorKey.name ? undefined : 'Its config names another connector.'
  refuseIf('invalid', unaddressableName(connectorKey.name) ?? named)
  await requireDefinition(cluster, found.config)

  const marks = marksOf(cluster.stored(connectorKey.name))
  const masked = maskedKeys(found.config, cluster.plugins.secretKeys(found.config, marks))
  const stray = Object.keys(given).find((key) => !masked.includes(key))
  if (stray) throw new Problem('invalid', `Kafka Connect does not mask ${stray}, so its value is taken from there.`)
  const filled = masked.filter((key) => valueAt(given, key) && !isMask(given[key]!) && !given[key]!.includes(HIDDEN))
  const config = mapConfig(found.config, (value, key) => (filled.includes(key) ? given[key]! : value))
  refuseIf('too-large', sizeProblem(config))

  return {
    config,
    secretKeys: new Set([
      ...cluster.plugins.secretKeys(config, marks),
      ...filled.filter((key) => !isReference(config[key]!)),
    ]),
    missing: masked.filter((key) => !filled.includes(key)),
    state: runStateOf(found.status),
  }
}

export function adoptedRevision(
  app: App,
  caller: Caller,
  { connectorKey, cluster, record }: Current,
  adopted: AdoptedConfig,
  team: string | null,
): Revision {
  const { config, secretKeys, missing, state } = adopted
  if (missing.length > 0) {
    const errors = missing.map((key) => ({ key, message: 'Kafka Connect masks this value. Enter the real one.' }))
    const message = `Kafka Connect masks ${missing.join(', ')}, so the real value has to be given.`
    throw new Problem('invalid', message, errors)
  }
  const revision = randomId()
  const { removed } = cluster.stored(connectorKey.name)
  const previous = record ?? (removed?.order === 'release' ? removed.record : undefined)
  const marks = marksOf(cluster.stored(connectorKey.name))
  return {
    revision,
    // Even a value that looks sealed is sealed: it has to open to what Connect has.
    config: mapConfig(config, (value, key) =>
      secretKeys.has(key) ? app.keyring.seal(connectorKey, key, value) : value,
    ),
    markedSecret: marks.length > 0 ? marks : undefined,
    team,
    // A failed connector hides its pause. A claim takes "running" as carried out, so it is never resumed.
    state: state ?? 'running',
    stateRevision: revision,
    author: caller.name,
    autoRestart: previous?.autoRestart,
    quiet: previous?.quiet,
  }
}

interface AdoptionEvent {
  action: string
  after: Revision
  comment: string | undefined
  adopts?: Adoption
}

/** The record, its history event, and the end of any earlier order about the name. */
export function adoptionMessages(
  app: App,
  caller: Caller,
  current: Current,
  { adopts, ...event }: AdoptionEvent,
): Message[] {
  const { connectorKey } = current
  const header = adopts && { ...adopts, fingerprint: app.keyring.sealNote(connectorKey, adopts.fingerprint) }
  return [
    nextRecord(current, event.after, header),
    audit(app, caller, current, event),
    ...orderWithdrawal(app, current),
  ]
}
