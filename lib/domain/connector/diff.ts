import { valueAt, type Config, type RunState } from './config'

/** One key that differs. Null stands for "not there". A changed secret is a change from `[hidden]` to `[hidden]`. */
export interface Change {
  key: string
  before: string | null
  after: string | null
}

export function diffConfigs(before: Config, after: Config, ignoredKeys: readonly string[] = []): Change[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((key) => valueAt(before, key) !== valueAt(after, key) && !ignoredKeys.includes(key))
    .sort()
    .map((key) => ({ key, before: valueAt(before, key), after: valueAt(after, key) }))
}

/** A diff's row for the run state, if it changes. A new connector has none before, and runs unless it asks otherwise. */
export function diffStates(before: RunState | null | undefined, after: RunState | null | undefined): Change[] {
  return after && after !== (before ?? 'running') ? [{ key: '(run state)', before: before ?? null, after }] : []
}

export function sameConfig(a: Config, b: Config, ignoredKeys: readonly string[] = []): boolean {
  return diffConfigs(a, b, ignoredKeys).length === 0
}

/** Compares the real values of two configs, and shows the values of their masked copies. */
export function maskedDiff(
  [before, after]: [Config, Config],
  [shownBefore, shownAfter]: [Config, Config],
  ignoredKeys: readonly string[] = [],
): Change[] {
  return diffConfigs(before, after, ignoredKeys).map(({ key }) => ({
    key,
    before: valueAt(shownBefore, key),
    after: valueAt(shownAfter, key),
  }))
}
