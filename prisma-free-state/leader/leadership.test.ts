import { expect, onTestFinished, test, vi } from 'vitest'
import { GroupMember } from '@/prisma-free-state/kafkajs/group-member'
import { GroupLeadership } from './leadership'

// A stand-in, since no broker can be made to answer within one stall of the event loop.
vi.mock('@/prisma-free-state/kafkajs/group-member')

test('a lease that lapses and is renewed before its timer fires is announced both times', async () => {
  vi.mocked(GroupMember.prototype.leave).mockResolvedValue()
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0)
  const log = { debug() {}, info() {}, warn() {} }
  const member = new GroupLeadership({ brokers: ['127.0.0.1:1'], clientId: 'test', log }, 'group', ['topic'])
  onTestFinished(() => member.stop().finally(vi.restoreAllMocks))
  const heard: boolean[] = []
  member.subscribe(() => heard.push(member.leads('topic')))

  const [, { onJoin, onHeartbeat }] = vi.mocked(GroupMember).mock.calls[0]
  onJoin('member', { topic: [0] }, 0)
  clock.mockReturnValue(1500)
  onHeartbeat()
  clock.mockReturnValue(4600)
  expect(member.leads('topic')).toBe(false)
  onHeartbeat()
  expect(heard).toEqual([true, false, true])
})
