import type { Kafka } from 'kafkajs'
import { createCluster } from './cluster'

/**
 * Takes a member whose connection is gone out of its group. A new kafkajs consumer cannot resume a member id, and
 * the group would wait for the old one's session to end before it named any leader.
 */
export async function leaveGroup(kafka: Kafka, groupId: string, memberId: string): Promise<void> {
  const cluster = createCluster(kafka)
  await cluster.connect()
  await cluster.refreshMetadata()
  const coordinator = await cluster.findGroupCoordinator({ groupId })
  // A refusal means that the member has expired or the group has moved. Joining is the next step either way.
  await (coordinator as unknown as Coordinator).leaveGroup({ groupId, memberId }).catch(() => {})
  await cluster.disconnect()
}

interface Coordinator {
  leaveGroup(member: { groupId: string; memberId: string }): Promise<unknown>
}
