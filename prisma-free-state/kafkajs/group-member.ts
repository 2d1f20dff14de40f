import kafkajs, { type Consumer, type PartitionAssigner } from 'kafkajs'
import { connectCluster } from './cluster'
import { findCoordinator } from './coordinator'
import type { Session } from './session'

const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol
const VERSION = 0

/** Partitions by topic. */
export type Assignment = Record<string, number[]>

export interface Subscription {
  memberId: string
  topics: string[]
  userData: string
}

export interface Assignor {
  /** All members of a group have to give the same name. */
  name: string
  /** What this member tells the one that assigns. */
  userData(): string
  assign(members: Subscription[], partitionsOf: (topic: string) => Promise<number[]>): Promise<Map<string, Assignment>>
}

export interface Membership {
  groupId: string
  topics: string[]
  assignor: Assignor
  sessionMs: number
  rebalanceMs: number
  onJoin(memberId: string, assignment: Assignment, tookMs: number): void
  onHeartbeat(): void
}

/** A member of a consumer group that consumes nothing, and only gets an assignment. Any failure closes its session. */
export class GroupMember {
  private readonly consumer: Consumer

  constructor(
    private readonly session: Session,
    private readonly membership: Membership,
  ) {
    const consumer = (this.consumer = session.kafka.consumer({
      groupId: membership.groupId,
      partitionAssigners: [toKafkajs(membership.assignor)],
      sessionTimeout: membership.sessionMs,
      rebalanceTimeout: membership.rebalanceMs,
      // kafkajs heartbeats between fetches, so the fetch's wait sets the pace.
      heartbeatInterval: 400,
      maxWaitTimeInMs: 500,
      allowAutoTopicCreation: false,
      retry: { retries: 5, restartOnFailure: async () => false },
    }))
    consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
      if (session.failure) return
      // kafkajs's consumer can spin on a compacted transactional log, and would then miss its heartbeats.
      consumer.pause(membership.topics.map((topic) => ({ topic })))
      membership.onJoin(payload.memberId, payload.memberAssignment, payload.duration)
    })
    consumer.on(consumer.events.HEARTBEAT, () => void (session.failure ?? membership.onHeartbeat()))
    consumer.on(consumer.events.CRASH, ({ payload }) => session.close(payload.error))
  }

  /** Removes a member whose connection is gone. kafkajs cannot resume its id, and the group would wait 6 s for it. */
  async remove(memberId: string): Promise<void> {
    const { groupId } = this.membership
    const cluster = await connectCluster(this.session.kafka)
    const coordinator = await findCoordinator(cluster, 'group', groupId)
    // A refusal means that the member has expired or the group has moved. Joining is the next step either way.
    await coordinator.leaveGroup({ groupId, memberId }).catch(() => {})
    await cluster.disconnect()
  }

  async join(): Promise<void> {
    await this.consumer.connect()
    await this.consumer.subscribe({ topics: this.membership.topics })
    await this.consumer.run({ autoCommit: false, eachBatch: async () => {} })
  }

  leave(): Promise<void> {
    return this.consumer.disconnect()
  }
}

function toKafkajs({ name, userData, assign }: Assignor): PartitionAssigner {
  return ({ cluster }) => ({
    name,
    version: VERSION,
    protocol: ({ topics }) => ({
      name,
      metadata: MemberMetadata.encode({ version: VERSION, topics, userData: Buffer.from(userData()) }),
    }),
    async assign({ members }) {
      const subscriptions = members.map(({ memberId, memberMetadata }) => {
        const decoded = MemberMetadata.decode(memberMetadata)!
        return { memberId, topics: decoded.topics, userData: decoded.userData.toString() }
      })
      const assignments = await assign(subscriptions, async (topic) => {
        await cluster.addTargetTopic(topic)
        return cluster.findTopicPartitionMetadata(topic).map(({ partitionId }) => partitionId)
      })
      return [...assignments].map(([memberId, assignment]) => ({
        memberId,
        memberAssignment: MemberAssignment.encode({ version: VERSION, assignment, userData: Buffer.alloc(0) }),
      }))
    },
  })
}
