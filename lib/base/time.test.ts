import { setImmediate } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { mapInTurns, shareTurn } from './time'

test('many loops of long steps let others run after each step', async () => {
  let [steps, ended] = [0, false]
  function step() {
    steps++
    for (const until = performance.now() + 41; performance.now() < until;);
  }
  await setImmediate()
  step()
  const loops = Promise.all(Array.from({ length: 5 }, () => mapInTurns([1, 2], step))).then(() => (ended = true))
  const between: number[] = []
  while (!ended) {
    steps = 0
    await setImmediate()
    between.push(steps)
  }
  await loops
  expect(between.filter(Boolean)).toEqual(Array(10).fill(1))
})

test('of many loops that begin together, one takes its long step before other callers are served', async () => {
  let now = 1_000_000
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now)
  onTestFinished(() => clock.mockRestore())
  await shareTurn()
  let steps = 0
  const stepsBeforeOthers = setImmediate().then(() => steps)
  async function loop() {
    await shareTurn()
    now += 100
    steps++
  }
  await Promise.all([loop(), loop(), loop()])
  expect(await stepsBeforeOthers).toBe(1)
})
