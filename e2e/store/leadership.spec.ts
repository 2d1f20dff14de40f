import type { Leadership } from '@/prisma-free-state'
import { expect, quiet, test } from './fixtures'

const leading = (member: Leadership, topic: string, expected = true) =>
  expect.poll(() => member.leads(topic), { intervals: [50] }).toBe(expected)

/** A lease can lapse while its consumer still retries, so only the log tells that a member has given up. */
function watchedLog() {
  const lines: string[] = []
  const note = (_fields: object, line: string) => void lines.push(line)
  return {
    log: { ...quiet, debug: note, warn: note },
    gaveUp() {
      lines.length = 0
      return expect.poll(() => lines.join(), { intervals: [50] }).toContain('Cannot take part')
    },
  }
}

test('joining members take no lead, and one takes over when the leader leaves', async ({ open, topic }) => {
  const own = [1, 2, 3].map((n) => `${topic}.${n}`)
  await open().ensureTopics(own.map((name) => ({ name, holds: 'state' })))
  const leader = open().leadership({ groupId: topic, topics: [topic] })
  await leading(leader, topic)

  const standbys: Leadership[] = []
  for (const proofOfJoining of own) {
    standbys.push(open().leadership({ groupId: topic, topics: [topic, proofOfJoining] }))
    await leading(standbys.at(-1)!, proofOfJoining)
    expect(standbys.filter((standby) => standby.leads(topic))).toEqual([])
    await leading(leader, topic)
  }

  await leader.stop()
  expect(leader.leads(topic)).toBe(false)
  await expect.poll(() => standbys.filter((standby) => standby.leads(topic)).length, { intervals: [50] }).toBe(1)
})

test('a leader that is cut off stands down first, and returns as a standby', async ({ open, topic, kafkaProxy }) => {
  const [firstOwn, secondOwn] = [`${topic}.1`, `${topic}.2`]
  await open().ensureTopics([firstOwn, secondOwn].map((name) => ({ name, holds: 'state' })))
  const first = open({ brokers: kafkaProxy.brokers }).leadership({ groupId: topic, topics: [topic, firstOwn] })
  await leading(first, topic)
  const second = open().leadership({ groupId: topic, topics: [topic, secondOwn] })
  await leading(second, secondOwn)
  await leading(first, topic)

  const states = new Set<string>()
  const note = () => states.add(`first ${first.leads(topic)}, second ${second.leads(topic)}`)
  first.subscribe(note)
  second.subscribe(note)
  kafkaProxy.hang()
  await leading(second, topic)
  kafkaProxy.restore()
  await leading(first, firstOwn)
  await leading(second, topic)
  expect([...states]).toEqual(['first false, second false', 'first false, second true'])
})

test('a lone leader leads again after an outage, having signed its former self out', async ({ open, topic, wire }) => {
  const { log, gaveUp } = watchedLog()
  const member = open({ brokers: wire.brokers, log }).leadership({ groupId: topic, topics: [topic] })
  await leading(member, topic)
  wire.cut()
  await gaveUp()
  expect(member.leads(topic)).toBe(false)
  wire.restore()
  await leading(member, topic)
  expect(wire.count('LeaveGroup')).toBe(1)
})

test('a member that is stopped while it signs its former self out does not join again', async ({
  open,
  topic,
  wire,
}) => {
  const { log, gaveUp } = watchedLog()
  const member = open({ brokers: wire.brokers, log }).leadership({ groupId: topic, topics: [topic] })
  await leading(member, topic)
  const signingOut = wire.hold('LeaveGroup', 'answer')
  wire.cut()
  await gaveUp()
  expect(member.leads(topic)).toBe(false)
  wire.restore()
  const answer = await signingOut

  let stopped = false
  void member.stop().then(() => (stopped = true))
  answer.pass()
  await expect.poll(() => stopped).toBe(true)
})
