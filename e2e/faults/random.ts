import { createHash } from 'node:crypto'

/** The same label always gives the same draws. */
export function seeded(label: string) {
  let draws = 0
  const next = () => createHash('sha256').update(`${label} ${draws++}`).digest().readUInt32BE() / 2 ** 32
  return {
    next,
    between: (low: number, high: number) => Math.round(low + next() * (high - low)),
    pick: <T>(items: readonly T[]) => items[Math.floor(next() * items.length)]!,
    shuffle: <T>(items: readonly T[]) =>
      items
        .map((item) => ({ item, rank: next() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  }
}

export type Random = ReturnType<typeof seeded>
