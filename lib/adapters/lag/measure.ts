import type { PartitionLag, SinkLag } from '@/lib/contract/schemas/lag'

interface GroupPositions {
  /** Every partition of the topics that exist. */
  partitions: Omit<PartitionLag, 'lag'>[]
  /** Why partitions may be missing. */
  problem?: string
}

export type Measure = Pick<SinkLag, 'total' | 'partitions' | 'problem'>

export const unknown = (problem: string, partitions: PartitionLag[] = []): Measure => ({
  total: null,
  partitions,
  problem,
})

/** Where a sink begins in a partition for which it has no commit. Null if Kafka did not say. */
export type StartOf = (topic: string, partition: number) => number | null

/** Without `startOf`, nobody knows where the sink begins, and the total leaves out the partitions with no commit. */
export function measure(group: string, positions: GroupPositions, startOf?: StartOf): Measure {
  const hasCommits = positions.partitions.some(({ committed }) => committed !== null)
  const partitions = positions.partitions
    .map((each): PartitionLag => {
      const { topic, partition, committed, end } = each
      const from = committed ?? (end === 0 ? 0 : hasCommits && startOf ? startOf(topic, partition) : null)
      // A commit is past the end of a topic that was deleted and made again.
      return { ...each, lag: from === null || end === null ? null : Math.max(0, end - from) }
    })
    .sort((a, b) => (a.topic === b.topic ? a.partition - b.partition : a.topic < b.topic ? -1 : 1))

  if (positions.problem) return unknown(`${positions.problem}.`, partitions)
  if (partitions.length === 0) return unknown('None of its topics exists, or Patchbay may not describe them.')
  const silent = partitions.find(({ end }) => end === null)
  if (silent) return unknown(`Kafka gave no end for partition ${silent.partition} of ${silent.topic}.`, partitions)
  if (!hasCommits && partitions.some(({ end }) => end !== 0)) {
    return unknown(`The group ${group} has committed no offset yet.`, partitions)
  }
  const unplaced = startOf && partitions.find(({ lag }) => lag === null)
  if (unplaced)
    return unknown(`Kafka gave no start for partition ${unplaced.partition} of ${unplaced.topic}.`, partitions)
  return { total: partitions.reduce((sum, { lag }) => sum + (lag ?? 0), 0), partitions }
}
