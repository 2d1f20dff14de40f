import { z } from 'zod'
import type { Assignment, Assignor } from '@/prisma-free-state/kafkajs/group-member'

/** The topics that a member was last given, and how long ago the group last confirmed that. */
const heldSchema = z.object({ held: z.array(z.string()), ageMs: z.number() })
export type HeldLeads = z.infer<typeof heldSchema>

export interface Candidate extends HeldLeads {
  memberId: string
  topics: string[]
}

/**
 * A topic stays with its holder. Of two holders the fresher wins: the other was expelled, and has yet to learn it.
 * A topic with no holder goes to the member that leads the fewest.
 */
export function chooseLeaders(candidates: Candidate[]): Map<string, string[]> {
  const leads = new Map(candidates.map(({ memberId }): [string, string[]] => [memberId, []]))
  const leadsOf = ({ memberId }: Candidate): string[] => leads.get(memberId)!
  const wanting = (topic: string): Candidate[] => candidates.filter(({ topics }) => topics.includes(topic))
  const free: string[] = []
  for (const topic of new Set(candidates.flatMap(({ topics }) => topics))) {
    const holders = wanting(topic).filter(({ held }) => held.includes(topic))
    const [holder] = holders.sort((a, b) => a.ageMs - b.ageMs)
    ;(holder ? leadsOf(holder) : free).push(topic)
  }
  for (const topic of free) {
    const [idlest] = wanting(topic).sort((a, b) => leadsOf(a).length - leadsOf(b).length)
    leadsOf(idlest!).push(topic)
  }
  return leads
}

/** Assigns only each topic's first partition, which stands for the lead. */
export function stickyAssignor(leads: () => HeldLeads): Assignor {
  return {
    name: 'sticky-leader',
    userData: () => JSON.stringify(leads()),
    async assign(members) {
      const candidates = members.map(({ userData, ...member }) => ({
        ...member,
        ...heldSchema.parse(JSON.parse(userData)),
      }))
      const firstPartitions = (topics: string[]): Assignment => Object.fromEntries(topics.map((topic) => [topic, [0]]))
      return new Map([...chooseLeaders(candidates)].map(([memberId, topics]) => [memberId, firstPartitions(topics)]))
    },
  }
}
