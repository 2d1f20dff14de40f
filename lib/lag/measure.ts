import type { PartitionLag, SinkLag } from '@/lib/connector/lag'
import type { GroupPositions } from '@/prisma-free-state/types'

export type Measure = Pick<SinkLag, 'total' | 'partitions' | 'problem'>

export const unknown = (problem: string, partitions: PartitionLag[] = []): Measure => ({
  total: null,
  partitions,
  problem,
})

/** A total is given only where it cannot understate what Kafka's own tool would add up to. */
export function measure(group: string, positions: GroupPositions): Measure {
  const partitions = positions.partitions
    .map((each): PartitionLag => {
      const { committed, end } = each
      // A commit is past the end of a topic that was deleted and made again.
      return { ...each, lag: committed === null || end === null ? null : Math.max(0, end - committed) }
    })
    .sort((a, b) => (a.topic === b.topic ? a.partition - b.partition : a.topic < b.topic ? -1 : 1))

  if (positions.problem) return unknown(`${positions.problem}.`, partitions)
  if (partitions.length === 0) return unknown('None of its topics exists, or Patchbay may not describe them.')
  const silent = partitions.find(({ end }) => end === null)
  if (silent) return unknown(`Kafka gave no end for partition ${silent.partition} of ${silent.topic}.`, partitions)
  if (partitions.every(({ committed }) => committed === null) && partitions.some(({ end }) => end !== 0)) {
    return unknown(`It has committed no offset yet, or Patchbay may not describe the group ${group}.`, partitions)
  }
  return { total: partitions.reduce((sum, { lag }) => sum + (lag ?? 0), 0), partitions }
}
