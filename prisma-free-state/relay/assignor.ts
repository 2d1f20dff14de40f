import type { Assignment, Assignor } from '@/prisma-free-state/kafkajs/group-member'

/** Spreads each topic's partitions over the members that asked for it. kafkajs's own gives its leader's topics to all. */
export const spreadAssignor: Assignor = {
  name: 'spread',
  userData: () => '',
  async assign(subscriptions, partitionsOf) {
    const members = subscriptions.toSorted((a, b) => a.memberId.localeCompare(b.memberId))
    const assignments = new Map(members.map(({ memberId }): [string, Assignment] => [memberId, Object.create(null)]))
    for (const topic of new Set(members.flatMap(({ topics }) => topics))) {
      const subscribers = members.filter(({ topics }) => topics.includes(topic))
      for (const partition of await partitionsOf(topic)) {
        const assignment = assignments.get(subscribers[partition % subscribers.length]!.memberId)!
        ;(assignment[topic] ??= []).push(partition)
      }
    }
    return assignments
  },
}
