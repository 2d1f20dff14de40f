import kafkajs, { type PartitionAssigner } from 'kafkajs'

const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol
const NAME = 'spread'
const VERSION = 0

/** Deals each topic's partitions to the members that asked for it. kafkajs's own deals its leader's topics to all. */
export const spreadAssigner: PartitionAssigner = ({ cluster }) => ({
  name: NAME,
  version: VERSION,
  protocol: ({ topics }) => ({
    name: NAME,
    metadata: MemberMetadata.encode({ version: VERSION, topics, userData: Buffer.alloc(0) }),
  }),
  async assign({ members }) {
    const askers = members
      .map(({ memberId, memberMetadata }) => ({ memberId, topics: MemberMetadata.decode(memberMetadata)!.topics }))
      .sort((a, b) => a.memberId.localeCompare(b.memberId))
    await cluster.addMultipleTargetTopics(askers.flatMap(({ topics }) => topics))
    return askers.map((member) => {
      const shares = member.topics.map((topic): [string, number[]] => {
        const rivals = askers.filter(({ topics }) => topics.includes(topic))
        const partitions = cluster.findTopicPartitionMetadata(topic).map(({ partitionId }) => partitionId)
        return [topic, partitions.filter((partition) => rivals[partition % rivals.length] === member)]
      })
      const assignment = Object.fromEntries(shares.filter(([, partitions]) => partitions.length > 0))
      const memberAssignment = MemberAssignment.encode({ version: VERSION, assignment, userData: Buffer.alloc(0) })
      return { memberId: member.memberId, memberAssignment }
    })
  },
})
