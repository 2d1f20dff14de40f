import { CHAINS, freeAlias, stepKeys, usersOf, type Chain } from '@/lib/domain/catalog/chain'
import { splitList, valueAt, type Config } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'

/** Merges two edits of the same transforms and predicates, so that neither loses a step. */

interface Sides {
  opened: Config
  ours: Config
  latest: Config
}

const NOUNS = { transforms: 'transform', predicates: 'predicate' }

const aliasesOf = (config: Config, chain: Chain): string[] => [...new Set(splitList(config[chain]))]

const stepIn = (config: Config, chain: Chain, alias: string): Config =>
  Object.fromEntries(stepKeys(config, chain, alias).map((key) => [key, config[key]!]))

const sameStep = (a: Config, b: Config, chain: Chain, alias: string): boolean =>
  sameConfig(stepIn(a, chain, alias), stepIn(b, chain, alias))

/** Whether one alias has come to name two steps: both sides added it, or it has another class on each. */
function namesTwoSteps({ opened, ours, latest }: Sides, chain: Chain, alias: string): boolean {
  const same = (a: Config, b: Config): boolean => sameStep(a, b, chain, alias)
  if (!aliasesOf(latest, chain).includes(alias) || same(ours, latest)) return false
  if (!aliasesOf(opened, chain).includes(alias)) return true
  const type = `${chain}.${alias}.type`
  return ours[type] !== latest[type] && !same(opened, ours) && !same(opened, latest)
}

interface Separated {
  ours: Config
  renamed: Record<string, string>
  clashes: string[]
}

/** Gives our step another alias where theirs has the same one. A card's own step exists once, so it keeps its alias. */
export function separateSteps({ opened, ours: edited, latest }: Sides, presetKeys: string[]): Separated {
  let ours = edited
  const renamed: Record<string, string> = {}
  const clashes: string[] = []
  // Predicates come first, since a new alias for one changes the transforms that use it.
  for (const chain of CHAINS.toReversed()) {
    for (const alias of aliasesOf(edited, chain)) {
      const prefix = `${chain}.${alias}.`
      if (presetKeys.includes(`${prefix}type`) || !namesTwoSteps({ opened, ours, latest }, chain, alias)) continue
      const free = freeAlias(chain, alias, [opened, ours, latest], presetKeys)
      for (const key of stepKeys(ours, chain, alias)) renamed[key] = `${chain}.${free}.${key.slice(prefix.length)}`
      const users = chain === 'predicates' ? usersOf(ours, alias) : []
      ours = Object.fromEntries([
        ...Object.entries(ours).map(([key, value]) => [valueAt(renamed, key) ?? key, value] as const),
        ...users.map((user) => [`transforms.${user}.predicate`, free] as const),
        [
          chain,
          aliasesOf(ours, chain)
            .map((each) => (each === alias ? free : each))
            .join(','),
        ],
      ])
      clashes.push(`You both have a ${NOUNS[chain]} named ${alias}. Both are kept, and yours is now ${free}.`)
    }
  }
  return { ours, renamed, clashes }
}

/** Whether the aliases that two lists share stand in another order. */
const reordered = (a: string[], b: string[]): boolean =>
  String(a.filter((alias) => b.includes(alias))) !== String(b.filter((alias) => a.includes(alias)))

/** The order of `first`, in which each further alias of `second` stands before the one that followed it there. */
function interleave(first: string[], second: string[]): string[] {
  const merged = [...first]
  let next = merged.length
  for (const alias of second.toReversed()) {
    if (merged.includes(alias)) next = merged.indexOf(alias)
    else merged.splice(next, 0, alias)
  }
  return merged
}

/** What to lay over a merge by keys: each chain's list, and the keys of the steps that one side removed in vain. */
export function mergeChains({ opened, ours, latest }: Sides): { keys: Map<string, string | null>; clashes: string[] } {
  const keys = new Map<string, string | null>()
  const clashes: string[] = []
  for (const chain of CHAINS) {
    const [before, mine, theirs] = [aliasesOf(opened, chain), aliasesOf(ours, chain), aliasesOf(latest, chain)]
    const stays = (alias: string): boolean => {
      if (!before.includes(alias) || (mine.includes(alias) && theirs.includes(alias))) return true
      const keeper = mine.includes(alias) ? ours : latest
      const used =
        chain === 'predicates' &&
        usersOf(keeper, alias).some(
          (user) =>
            !sameStep(opened, keeper, 'transforms', user) && splitList(keys.get('transforms') ?? '').includes(user),
        )
      if (!used && sameStep(opened, keeper, chain, alias)) return false
      for (const [key, value] of Object.entries(stepIn(keeper, chain, alias))) keys.set(key, value)
      const [remover, other] = keeper === ours ? ['They', 'you'] : ['You', 'they']
      clashes.push(
        `${remover} removed the ${NOUNS[chain]} ${alias}, which ${other} ${used ? 'use' : 'changed'}. It is kept.`,
      )
      return true
    }
    const kept = new Set([...new Set([...theirs, ...mine])].filter(stays))
    const order = reordered(before, mine) ? interleave(mine, theirs) : interleave(theirs, mine)
    const merged = order.filter((alias) => kept.has(alias))
    if (reordered(before, theirs) && reordered(merged, theirs))
      clashes.push(`You both changed the order of the ${chain}. Yours is kept; theirs was ${theirs.join(', ')}.`)

    // A list that one side already has keeps that side's spelling.
    const spelt = (ours[chain] === opened[chain] ? [latest, ours] : [ours, latest]).find(
      (side) => String(aliasesOf(side, chain)) === String(merged),
    )
    keys.set(chain, spelt ? valueAt(spelt, chain) : merged.join(',') || null)
  }
  return { keys, clashes }
}
