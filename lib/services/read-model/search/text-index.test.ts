import fc from 'fast-check'
import { expect, test } from 'vitest'
import { TextIndex } from './text-index'

const text = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(...'ab.Cé😀'), minLength, maxLength })

test('after any changes, a search finds exactly those whom reading every text would', () => {
  const changes = fc.array(fc.tuple(fc.nat(5), fc.array(text(0, 5), { maxLength: 4 })), { maxLength: 30 })
  fc.assert(
    fc.property(changes, fc.array(text(1, 3), { maxLength: 3 }), (all, words) => {
      const index = new TextIndex()
      for (const [owner, texts] of all) index.set(owner, texts)
      const matches = index.search(words)
      for (const [owner, texts] of new Map(all))
        expect(matches(owner)).toBe(words.every((word) => texts.some((each) => each.includes(word))))
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('texts are found after they have moved into the gaps that hundreds of others left', () => {
  const index = new TextIndex()
  const owners = Array.from({ length: 300 }, (_, owner) => owner)
  for (const owner of owners) index.set(owner, [`topic-${owner}.`, 'shared'])
  for (const owner of owners) if (owner % 3) index.set(owner, [])
  for (const owner of owners)
    expect(owners.filter(index.search([`-${owner}.`, 'share']))).toEqual(owner % 3 ? [] : [owner])
})
