import RequestQueue from 'kafkajs/src/network/requestQueue/index.js'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { stopIdleTimer } from './idle-timer'

const stock = RequestQueue.prototype.scheduleCheckPendingRequests
const newQueue = () => new RequestQueue({ requestTimeout: 1000, logger: { debug() {} } })

beforeEach(() => void vi.useFakeTimers())
afterEach(() => {
  vi.useRealTimers()
  RequestQueue.prototype.scheduleCheckPendingRequests = stock
})

function timersWhenIdle() {
  newQueue().checkPendingRequests()
  for (let round = 0; round < 10; round++) vi.runOnlyPendingTimers()
  return vi.getTimerCount()
}

test("kafkajs's idle connection keeps a timer running", () => {
  expect(timersWhenIdle()).toBe(1)
})

test('patched, it has none', () => {
  stopIdleTimer()
  expect(timersWhenIdle()).toBe(0)
})

test('patched, a throttled request is still sent when its time comes', () => {
  stopIdleTimer()
  const [queue, sendRequest] = [newQueue(), vi.fn()]
  queue.maybeThrottle(50)
  queue.push({ entry: { correlationId: 1 }, expectResponse: true, sendRequest })
  expect(sendRequest).not.toHaveBeenCalled()
  vi.advanceTimersByTime(60)
  expect(sendRequest).toHaveBeenCalledOnce()
})
