import { expect, it } from 'vitest'
import { isShownDrift } from './shown-drift'

const to = (after) => [{ key: 'a', before: '[hidden]', after }]

it.each(['h…', 'x…', 'hunter2', 'hunter3'])('answers the guess %s at a secret like any other', (guess) => {
  expect(isShownDrift(to('hunter2'), to('[hidden]'), to(guess))).toBe(false)
})

it.each(['[hidden]', 'hunter2', 'hun…'])('takes a change that was published as %s, quoted or not', (shown) => {
  expect(isShownDrift(to('hunter2'), to(shown), to(shown))).toBe(true)
  expect(isShownDrift(to('hunter2'), to(shown))).toBe(true)
})

it('refuses once Connect has moved on', () => {
  expect(isShownDrift(to('2'), to('1'))).toBe(false)
  expect(isShownDrift([], to('1'))).toBe(false)
})
