import { expect, test } from 'vitest'
import { chooseLeaders } from './assignor'

const member = (memberId, held = [], ageMs = 0, topics = ['dev', 'prod']) => ({ memberId, held, ageMs, topics })
const choose = (...members) => Object.fromEntries(chooseLeaders(members))

test('a holder keeps all its topics when another member joins', () => {
  expect(choose(member('new'), member('old', ['dev', 'prod']))).toEqual({ new: [], old: ['dev', 'prod'] })
})

test('an expelled holder does not get its topics back', () => {
  const both = ['dev', 'prod']
  expect(choose(member('woken', both, 9000), member('heir', both, 500))).toEqual({ woken: [], heir: both })
})

test('free topics are spread over the members that want them', () => {
  expect(choose(member('a'), member('b'))).toEqual({ a: ['dev'], b: ['prod'] })
  expect(choose(member('a', [], 0, ['test']), member('b'))).toEqual({ a: ['test'], b: ['dev', 'prod'] })
})
