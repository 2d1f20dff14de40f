import type { BoundCard } from '@/lib/domain/catalog/card'
import { CHAINS } from '@/lib/domain/catalog/chain'
import { valueAt, type Config } from '@/lib/domain/connector/config'
import { diffConfigs, type Change } from '@/lib/domain/connector/diff'
import { mergeChains, separateSteps } from './merge-chains'

export interface Rebased {
  config: Config
  /** What the other save changed. */
  theirs: Change[]
  /** Those of its changes that ours overwrite. */
  overwritten: Change[]
  /** A sentence for each clash between transforms or predicates, and how it was settled. */
  clashes: string[]
  /** The keys of our steps that got another alias, each with its new key. */
  renamed: Record<string, string>
}

/** Puts the changes from `opened` to `edited` on top of `latest`. Chains merge step by step, and the rest key by key. */
export function rebase(opened: Config, edited: Config, latest: Config, bound?: BoundCard): Rebased {
  const presetKeys = bound?.binding.rules.map(({ key }) => key) ?? []
  const { ours, renamed, clashes } = separateSteps({ opened, ours: edited, latest }, presetKeys)
  const chains = mergeChains({ opened, ours, latest })
  const changes = diffConfigs(opened, ours).map(({ key, after }) => [key, after] as const)
  const entries = [...new Map<string, string | null>([...Object.entries(latest), ...changes, ...chains.keys])]
  const config = Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null))
  const theirs = diffConfigs(opened, latest)
  return {
    config,
    theirs,
    overwritten: theirs.filter(
      ({ key, after }) => !CHAINS.some((chain) => chain === key) && valueAt(config, key) !== after,
    ),
    clashes: [...clashes, ...chains.clashes],
    renamed,
  }
}

/** Our marks follow their keys to a step's new alias. */
export const renameMarks = (marks: string[], { renamed }: Pick<Rebased, 'renamed'>): string[] =>
  marks.map((key) => valueAt(renamed, key) ?? key)
