import kafkajs, { type PartitionAssigner } from 'kafkajs'
import { z } from 'zod'

const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol
const NAME = 'sticky-leader'
const VERSION = 0

/** The topics that a member was last given, and how long ago the group last confirmed that. */
const claimSchema = z.object({ held: z.array(z.string()), ageMs: z.number() })
export type Claim = z.infer<typeof claimSchema>

export interface Candidate extends Claim {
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
export function stickyAssigner(claim: () => Claim): PartitionAssigner {
  return () => ({
    name: NAME,
    version: VERSION,
    protocol: ({ topics }) => ({
      name: NAME,
      metadata: MemberMetadata.encode({ version: VERSION, topics, userData: Buffer.from(JSON.stringify(claim())) }),
    }),
    async assign({ members }) {
      const candidates = members.map(({ memberId, memberMetadata }) => {
        const { topics, userData } = MemberMetadata.decode(memberMetadata)!
        return { memberId, topics, ...claimSchema.parse(JSON.parse(userData.toString())) }
      })
      return [...chooseLeaders(candidates)].map(([memberId, topics]) => ({
        memberId,
        memberAssignment: MemberAssignment.encode({
          version: VERSION,
          assignment: Object.fromEntries(topics.map((topic) => [topic, [0]])),
          userData: Buffer.alloc(0),
        }),
      }))
    },
  })
}
