import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { requiringTopics } from './require-topics'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

/** `known` is what the monitor last found missing, and `gone` what Kafka would say now. */
function writing({ known = [], gone = [], stalls = false }) {
  const write = vi.fn((_) => (stalls ? new Promise(() => {}) : Promise.resolve()))
  const monitor = { check: vi.fn(async () => void (known = gone)), isMissing: (topic) => known.includes(topic) }
  const writer = requiringTopics({ write } as never, ['registry', 'control'], monitor)
  const messages = [{ topic: 'history', key: 'a', value: '' }]
  const outcome = writer.write({ locks: [], check() {}, messages }).then(
    () => 'saved',
    (error) => error.message,
  )
  return { write, monitor, outcome }
}

it.each(['registry', 'control', 'history'])('refuses a write while %s is missing, and sends nothing', async (topic) => {
  const { write, outcome } = writing({ known: [topic], gone: [topic] })
  expect(await outcome).toContain(`topic ${topic} is missing`)
  expect(write).not.toHaveBeenCalled()
})

it('asks Kafka nothing for a quick write, even if a topic that it does not need is missing', async () => {
  const { monitor, outcome } = writing({ known: ['status'], gone: ['status'] })
  expect(await outcome).toBe('saved')
  await vi.runAllTimersAsync()
  expect(monitor.check).not.toHaveBeenCalled()
})

it('writes as soon as the topic is back', async () => {
  expect(await writing({ known: ['history'] }).outcome).toBe('saved')
})

it('finds the cause of a stalled write, which can then no longer be committed', async () => {
  const { write, outcome } = writing({ gone: ['history'], stalls: true })
  await vi.advanceTimersByTimeAsync(1000)
  expect(await outcome).toContain('topic history is missing')
  expect(write.mock.calls[0][0].check).toThrow('is missing')
})

it('leaves a write that stalls for another reason to the store', async () => {
  const { write, outcome } = writing({ stalls: true })
  await vi.runAllTimersAsync()
  expect(await Promise.race([outcome, 'waiting'])).toBe('waiting')
  expect(write.mock.calls[0][0].check).not.toThrow()
})
