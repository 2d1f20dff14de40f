import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { mapInTurns } from './time'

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
