import kafkajs from 'kafkajs'
import { expect, test } from 'vitest'
import { spreadAssigner } from './assignor'

test('gives each partition to exactly one of the members that asked for its topic', async () => {
  const cluster = {
    addMultipleTargetTopics: async () => {},
    findTopicPartitionMetadata: () => [0, 1, 2].map((partitionId) => ({ partitionId })),
  }
  const assigner = spreadAssigner({ cluster } as never)
  const members = Object.entries({ c: 'logs', b: 'clicks', a: 'logs' }).map(([memberId, topic]) => ({
    memberId,
    memberMetadata: assigner.protocol({ topics: [topic] }).metadata,
  }))
  const shares = await assigner.assign({ members, topics: ['logs'] })
  const { decode } = kafkajs.AssignerProtocol.MemberAssignment
  expect(shares.map(({ memberId, memberAssignment }) => [memberId, decode(memberAssignment)!.assignment])).toEqual([
    ['a', { logs: [0, 2] }],
    ['b', { clicks: [0, 1, 2] }],
    ['c', { logs: [1] }],
  ])
})
