import type { Config } from '@/lib/connector/config'
import { diffConfigs, type Change } from '@/lib/connector/diff'

export interface Rebased {
  config: Config
  /** What the other save changed. */
  theirs: Change[]
  /** Those of its changes that ours overwrite. */
  overwritten: Change[]
}

/** Puts the changes from `opened` to `ours` on top of `latest`. */
export function rebase(opened: Config, ours: Config, latest: Config): Rebased {
  const changes = new Map(diffConfigs(opened, ours).map(({ key, after }) => [key, after]))
  const theirs = diffConfigs(opened, latest)
  const entries = [...new Map<string, string | null>([...Object.entries(latest), ...changes])]
  return {
    config: Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null)),
    theirs,
    overwritten: theirs.filter(({ key, after }) => changes.has(key) && changes.get(key) !== after),
  }
}
