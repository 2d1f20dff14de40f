import { expect, test } from 'vitest'
import { spreadAssignor } from './assignor'

test('gives each partition to exactly one of the members that asked for its topic', async () => {
  const members = Object.entries({ c: 'logs', b: 'clicks', a: 'logs' }).map(([memberId, topic]) => ({
    memberId,
    topics: [topic],
    userData: '',
  }))
  expect([...(await spreadAssignor.assign(members, async () => [0, 1, 2]))]).toEqual([
    ['a', { logs: [0, 2] }],
    ['b', { clicks: [0, 1, 2] }],
    ['c', { logs: [1] }],
  ])
})
