import { EventEmitter } from 'node:events'
import kafkajs from 'kafkajs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { GroupLeadership } from './leadership'

test('a lease that lapses and is renewed before its timer fires is announced both times', async () => {
  // A stand-in, since no broker can be made to answer within one stall of the event loop.
  const events = { GROUP_JOIN: 'join', HEARTBEAT: 'heartbeat', CRASH: 'crash' }
  const done = async () => {}
  const steps = { pause: done, connect: done, subscribe: done, run: done, disconnect: done }
  const consumer = Object.assign(new EventEmitter(), { events, ...steps })
  vi.spyOn(kafkajs.Kafka.prototype, 'consumer').mockReturnValue(consumer as never)
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0)
  const log = { debug() {}, info() {}, warn() {} }
  const member = new GroupLeadership({ brokers: ['127.0.0.1:1'], clientId: 'test', log }, 'group', ['topic'])
  onTestFinished(() => member.stop().finally(vi.restoreAllMocks))
  const heard: boolean[] = []
  member.subscribe(() => heard.push(member.leads('topic')))

  consumer.emit('join', { payload: { memberId: 'member', memberAssignment: { topic: [0] }, duration: 0 } })
  clock.mockReturnValue(1500)
  consumer.emit('heartbeat')
  clock.mockReturnValue(4600)
  expect(member.leads('topic')).toBe(false)
  consumer.emit('heartbeat')
  expect(heard).toEqual([true, false, true])
})
