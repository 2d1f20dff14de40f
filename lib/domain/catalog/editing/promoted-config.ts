import { z } from 'zod'
import type { FieldError } from '@/lib/base/problem'
import { connectorClass, splitList, valueAt, type Config } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { headerSteps, holdsSecret, isLoginKey, loginsOf, withLogin, type LoginKeys } from './logins'

type IsPerCluster = (key: string, value: string) => boolean
type Asked = { keep: Record<string, boolean>; values: Config }

export const keyChoiceSchema = z.object({
  key: z.string(),
  source: z.string().nullable(),
  target: z.string().nullable(),
  kept: z.boolean(),
  /** The keys of one login have the same value here, and are kept or replaced together. */
  login: z.string().optional(),
})
export type KeyChoice = z.infer<typeof keyChoiceSchema>

export interface Promoted {
  config: Config
  choices: KeyChoice[]
  /** What has to be settled before the config may be sent anywhere. */
  errors: FieldError[]
}

const pluginOf = (config: Config): string => simpleName(connectorClass(config)).replace(/Connector$/, '')

function keptByDefault(
  { keys, steps }: LoginKeys,
  source: Config,
  target: Config,
  isPerCluster: IsPerCluster,
): boolean {
  if (steps.transforms.some((alias) => splitList(target.transforms).includes(alias))) return true
  const hasOwn = keys.some((key) => valueAt(target, key) !== null && (isLoginKey(key) || holdsSecret(target[key]!)))
  // Another plugin reads other keys.
  if (hasOwn) return pluginOf(source) === pluginOf(target)
  const values = keys.map((key) => valueAt(source, key))
  return !values.includes(HIDDEN) && keys.some((key, at) => values[at] !== null && isPerCluster(key, values[at]!))
}

/** Whether the target keeps this login. A choice for one of its keys is a choice for all. */
function decideLogin(
  login: LoginKeys,
  source: Config,
  target: Config,
  isPerCluster: IsPerCluster,
  { keep, values }: Asked,
): { kept: boolean; errors: FieldError[] } {
  const replacesSecret = (key: string): boolean => valueAt(source, key) === HIDDEN && valueAt(target, key) !== null
  const chosen = login.keys.filter((key) => Object.hasOwn(keep, key) && !replacesSecret(key))
  const kept = chosen[0] === undefined ? keptByDefault(login, source, target, isPerCluster) : keep[chosen[0]]!
  const errors = chosen
    .filter((key) => keep[key] !== kept)
    .map((key) => ({ key, message: `This and ${chosen[0]} are one login. Keep both, or neither.` }))

  for (const alias of kept ? login.steps.transforms : []) {
    if (!splitList(source.transforms).includes(alias) || headerSteps(source).includes(alias)) continue
    const message = `"${alias}" carries the target's login, and is another transform in the source. Rename one of them.`
    errors.push({ key: 'transforms', message })
  }
  for (const key of kept ? [] : login.keys.filter(replacesSecret)) {
    if ((valueAt(values, key) ?? HIDDEN) !== HIDDEN) continue
    errors.push({ key, message: 'The stored secret belongs to the login that this one replaces. Enter the new one.' })
  }
  return { kept, errors }
}

function keyByKey(
  source: Config,
  target: Config | undefined,
  isPerCluster: IsPerCluster,
  { keep, values }: Asked,
): Omit<Promoted, 'errors'> {
  const entries: [string, string][] = []
  const choices: KeyChoice[] = []
  for (const key of new Set([source, target ?? {}, values].flatMap(Object.keys))) {
    const [theirs, own, typed] = [valueAt(source, key), valueAt(target ?? {}, key), valueAt(values, key)]
    const byDefault =
      holdsSecret(target ? own : theirs) || isPerCluster(key, own ?? theirs ?? '') || (!target && isLoginKey(key))
    const kept = theirs === HIDDEN || (Object.hasOwn(keep, key) ? keep[key]! : byDefault)

    const targets = own ?? (target && theirs !== HIDDEN ? null : theirs)
    const value = typed === '' ? null : (typed ?? (kept ? targets : theirs))
    if (value !== null) entries.push([key, value])
    if (theirs === HIDDEN || (target ? theirs !== own : kept)) choices.push({ key, source: theirs, target: own, kept })
  }
  return { config: Object.fromEntries(entries), choices }
}

/**
 * The config for the target. Both configs are as shown, so no secret of the source can get across: `[hidden]` in the
 * result stands for the target's own. Where there is no target yet, a per-cluster key starts with the source's value.
 */
export function promotedConfig(
  source: Config,
  target: Config | undefined,
  isPerCluster: IsPerCluster,
  { keep = {}, values = {} }: Partial<Asked>,
): Promoted {
  const loginChoices = new Map<string, KeyChoice>()
  const errors: FieldError[] = []
  // Each login is settled first and written into both configs, so that no choice by key can mix two of them.
  let [from, to] = [source, target]
  for (const login of target ? loginsOf(source, target) : []) {
    const { kept, errors: unsettled } = decideLogin(login, source, target!, isPerCluster, { keep, values })
    const owner = kept ? target! : source
    from = withLogin(from, login, owner)
    to = withLogin(to!, login, owner)
    errors.push(...unsettled)
    for (const key of login.keys) {
      const [theirs, own] = [valueAt(source, key), valueAt(target!, key)]
      if (theirs === HIDDEN || theirs !== own)
        loginChoices.set(key, { key, source: theirs, target: own, kept, login: login.id })
    }
  }
  const { config, choices } = keyByKey(from, to, isPerCluster, { keep, values })
  const all = [...choices.filter(({ key }) => !loginChoices.has(key)), ...loginChoices.values()]
  return { config, choices: all.sort((a, b) => a.key.localeCompare(b.key)), errors }
}
