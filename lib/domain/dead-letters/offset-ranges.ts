/** Offsets of one partition, as sorted ranges that do not touch. A range includes `from` and excludes `to`. */
export type OffsetRange = [from: number, to: number]

export function includes(ranges: OffsetRange[], offset: number): boolean {
  let [low, high] = [0, ranges.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (ranges[middle]![1] <= offset) low = middle + 1
    else high = middle
  }
  return low < ranges.length && ranges[low]![0] <= offset
}

export function union(...lists: OffsetRange[][]): OffsetRange[] {
  const merged: OffsetRange[] = []
  for (const [from, to] of lists.flat().sort(([a], [b]) => a - b)) {
    const last = merged.at(-1)
    if (last && from <= last[1]) last[1] = Math.max(last[1], to)
    else if (from < to) merged.push([from, to])
  }
  return merged
}

const complement = (ranges: OffsetRange[]): OffsetRange[] =>
  [...ranges, [Infinity, Infinity] as OffsetRange].map(([from], at) => [ranges[at - 1]?.[1] ?? 0, from])

export const without = (ranges: OffsetRange[], removed: OffsetRange[]): OffsetRange[] =>
  union(complement(union(complement(ranges), removed)))

export const sizeOf = (ranges: OffsetRange[]): number => ranges.reduce((sum, [from, to]) => sum + to - from, 0)
