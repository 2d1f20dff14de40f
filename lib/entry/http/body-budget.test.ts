import { afterEach, expect, test, vi } from 'vitest'
import { BodyBudget } from './body-budget'

const MIB = 1024 * 1024
afterEach(() => vi.useRealTimers())

function hasRoom() {
  const budget = new BodyBudget('caller')
  try {
    budget.take(40 * MIB)
    return true
  } catch {
    return false
  } finally {
    budget.release()
  }
}

test.each<[string, (answer: Response, caller: AbortController) => unknown]>([
  ['is read', async (answer) => expect([answer.status, await answer.text()]).toEqual([201, 'answer'])],
  ['is cancelled', (answer) => answer.body!.cancel()],
  ['loses its caller', (_answer, caller) => caller.abort()],
  ['lies unread for a minute', () => vi.advanceTimersByTimeAsync(61_000)],
])('a large request keeps its share until its answer %s', async (_how, end) => {
  vi.useFakeTimers()
  const [budget, caller] = [new BodyBudget('caller'), new AbortController()]
  budget.take(40 * MIB)
  const answer = budget.releaseAfter(new Response('answer', { status: 201 }), caller.signal)
  await vi.advanceTimersByTimeAsync(1000)
  expect(hasRoom()).toBe(false)
  await end(answer, caller)
  expect(hasRoom()).toBe(true)
})
