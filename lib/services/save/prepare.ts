import type { Revision } from '@/lib/adapters/records/revision'
import { firstOfEachKey, Problem, refuseIf, type FieldError } from '@/lib/base/problem'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import { checkCamelValues } from '@/lib/domain/catalog/camel-values/check-values'
import { connectorClass, MIB, sizeProblem, valueAt, type Config } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'
import { newNameProblem, unaddressableName } from '@/lib/domain/connector/names'
import type { Violation } from '@/lib/domain/connector/violation'
import { patternsProblem } from '@/lib/domain/patterns/config-limit'
import { actsInValidation } from '@/lib/domain/policy/rule'
import { keepSecrets } from '@/lib/domain/secrets/kept-secrets'
import { nextMarks, sameMarks } from '@/lib/domain/secrets/marks'
import { scrubMessages } from '@/lib/domain/secrets/scrub'
import { isSealed } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'
import { opened } from '@/lib/services/secrets/opened'
import { refuseIfNewer, type Current } from '@/lib/services/write/commit'
import type { QuotaUse } from '@/lib/services/write/quota-queue'
import { applyPolicy, asFieldError, type EarlierUsage } from './apply-policy'
import { checkConfig, checkMirrorLoops, checkWithoutConnect, requireDefinition, type ConfigCheck } from './check-config'
import { filledIn } from './fill-in'
import { outsideSecretErrors } from './outside-secrets'

export interface ConfigInput {
  config: Config
  /** Keys to seal whatever they look like, since they were sealed where this config comes from. */
  secretKeys?: string[]
  /** Replaces the connector's marks. */
  markedSecret?: string[]
  /** The marks of the revision that this config comes from, which are added to the connector's. */
  inheritedMarks?: string[]
  /** The last record of the deleted connector that this save brings back. */
  restores?: Revision
  /** Keeps the config from Connect's validation, which may hand its secrets to its addresses. */
  withoutConnect?: boolean
  team?: string | null
  /** The id of the caller's own request, whose secrets `[hidden]` then stands for. */
  amends?: string
  /** In a batch, what the earlier entries take of a quota. */
  earlier?: EarlierUsage
}

export interface PreparedSave extends ConfigCheck {
  team: string | null
  /** The stored config and the new one, both opened. */
  before: Config
  after: Config
  /** The keys of `after` to seal. */
  secretKeys: Set<string>
  markedSecret: string[]
  configChanged: boolean
  marksChanged: boolean
  /** What this change introduces that sends it to review on any cluster. Empty for admins. */
  reviewReasons: Violation[]
  /** The rules that it breaks, where the settings only warn. */
  policyWarnings: FieldError[]
  /** To be checked again when it is committed. */
  quota?: QuotaUse
}

const MARKS_MIB = 4

const IN_USE: Partial<Record<string, string>> = {
  unmanaged:
    'Kafka Connect already has a connector of this name, which Patchbay does not manage. An admin can adopt it.',
  orphaned: 'An orphaned connector has this name. An admin has to restore or delete it first.',
  deleting: 'The connector of this name is still being deleted.',
}

function nameErrors({ connectorKey: { name }, declared, connector }: Current, config: Config): FieldError[] {
  const inUse = declared.kind === 'absent' && connector && IN_USE[connector.sync]
  if (inUse) throw new Problem('conflict', inUse, [{ key: 'name', message: inUse }])
  const mismatch = (config.name ?? name) !== name ? `The config names another connector than "${name}".` : undefined
  const message = (declared.kind === 'absent' ? newNameProblem(name) : unaddressableName(name)) ?? mismatch
  return message ? [{ key: 'name', message }] : []
}

function refuseIfTooLarge(config: Config): void {
  const { name, ...given } = config
  refuseIf('too-large', sizeProblem(given) ?? patternsProblem(given))
}

/** Every web process remembers each key that was ever marked, since history has to go on hiding it. */
function requireRoomForMarks(app: App, caller: Caller): void {
  if (!isAdmin(caller) && (app.history.log.markBytes.get(caller.id) ?? 0) > MARKS_MIB * MIB)
    throw new Problem(
      'too-large',
      `The keys that one person has marked as secret may take ${MARKS_MIB} MiB in history. Ask an admin to save this.`,
    )
}

/**
 * Completes a config, and finds what policy, its card and Connect have against it. A save and a validation both call
 * this, so the two cannot disagree. `team` is the answer of `authoriseSave`.
 */
export async function prepareSave(
  app: App,
  caller: Caller,
  current: Current,
  team: string | null,
  input: ConfigInput,
  { approved = false } = {},
): Promise<PreparedSave> {
  const { connectorKey, cluster, record } = current
  refuseIfNewer(current)
  refuseIfTooLarge(input.config)

  const stored = record?.config ?? {}
  const before = opened(app, connectorKey, stored)
  const sent = filledIn(app.settings, connectorKey, input.config, before)
  const { config: after, kept, errors: keepErrors } = keepSecrets(sent, before, record ? current.connector!.config : {})
  refuseIfTooLarge(after)
  const configChanged = !sameConfig(before, after)
  // An unchanged config is sent nowhere, short of an admin accepting it.
  const secretErrors =
    keepErrors.length > 0 || !configChanged ? keepErrors : outsideSecretErrors(app, current, after, kept)
  const had = current.declared.kind === 'absent' ? [] : current.connector!.markedSecret
  const { marks: markedSecret, errors: markErrors } = nextMarks(after, had, input.markedSecret, input.inheritedMarks)
  if (markedSecret.some((key) => !had.includes(key))) requireRoomForMarks(app, caller)
  const marksChanged = !sameMarks(had, markedSecret)
  const errors = [...nameErrors(current, input.config), ...secretErrors, ...markErrors]

  // An outside write is sealed when we first write it back, even unchanged.
  if (configChanged || record?.author === null) await requireDefinition(cluster, after)
  // What was hidden once stays hidden, even if the keys around it no longer give it away, or its mark is lifted.
  const stillSealed = Object.keys(after).filter(
    (key) => isSealed(valueAt(stored, key) ?? '') && after[key] === before[key],
  )
  const secretKeys = new Set([
    ...cluster.plugins.secretKeys(after, markedSecret),
    ...kept,
    ...stillSealed,
    ...(input.secretKeys ?? []),
  ])

  // A stored value that Camel damages is shown as a hazard, and does not stand in the way of other changes.
  // Nor does it stop a restore, which has no form in which to mend it.
  const last = input.restores ? opened(app, connectorKey, input.restores.config) : before
  const damaged = checkCamelValues(after, secretKeys).filter(
    ({ key }) => after[key] !== last[key] || connectorClass(after) !== connectorClass(last),
  )

  const candidate = { name: connectorKey.name, team, config: after, secretKeys }
  const { violations, quota } = applyPolicy(app, caller, current, candidate, input.earlier)
  const having = (effect: Violation['effect']): Violation[] =>
    scrubMessages(violations, after, markedSecret).filter((each) => each.effect === effect)
  const [reviewReasons, policyWarnings] = [having('review'), having('warn').map(asFieldError)]
  const prepared = {
    team,
    before,
    after,
    secretKeys,
    markedSecret,
    configChanged,
    marksChanged,
    reviewReasons,
    policyWarnings,
    quota,
  }

  // Validation resolves references and loads classes, so a config that policy refuses must not reach it,
  // nor one whose privilege a reviewer has yet to grant.
  const refusals = having('refuse').map(asFieldError)
  if (refusals.length > 0 || input.withoutConnect || (!approved && reviewReasons.some(actsInValidation))) {
    const all = [...errors, ...checkWithoutConnect(cluster, after), ...damaged, ...refusals]
    return { ...prepared, errors: firstOfEachKey(all), checkedByConnect: false, hints: [] }
  }
  // Validation runs plugin code, which may connect: a secret that may not be kept must not reach it.
  if (!configChanged || secretErrors.length > 0) return { ...prepared, errors, checkedByConnect: false, hints: [] }
  const checked = await checkConfig(cluster, after, secretKeys)
  const unreported = damaged.filter(({ key }) => !checked.errors.some((error) => error.key === key))
  const others = [...checked.errors, ...unreported, ...checkMirrorLoops(app, connectorKey, after)].filter(
    ({ key }) => !errors.some((error) => error.key === key),
  )
  return { ...prepared, ...checked, errors: [...errors, ...others] }
}
