import { expect, test } from 'vitest'
import { CARDS } from '@/lib/domain/catalog/catalog'
import { generateCard } from '@/lib/domain/catalog/generated/generate-card'
import { editNew, formValuesOf } from './editing'
import { outdatedKeys, placeError } from './place-error'

const generated = generateCard({ class: 'a.ExampleSinkConnector', type: 'sink', version: '1' }, [], [])
const sinks = CARDS.filter(({ direction }) => direction === 'sink').flatMap((card) =>
  card.bindings.map((binding) => ({ card, binding })),
)

/** The id of the field that shows a key's error, or else the path. */
function placeOf(bound, key, values = {}, rows = []) {
  const editing = editNew(bound)
  const form = formValuesOf(editing, { values: { ...editing.opened.values, ...values }, rows })
  const path = placeError(editing, { name: '', team: '', markedSecret: [], ...form }, false, key)
  return editing.fields.find((_, index) => path === `fields.${index}`)?.id ?? path
}

test("an error of topics.regex sits at every sink's Topics field", () => {
  for (const bound of [...sinks, generated]) expect(placeOf(bound, 'topics.regex'), bound.card.id).toBe('topics')
})

test('an error of topics sits at the pattern, where that is chosen', () => {
  expect(placeOf(generated, 'topics', { topicsBy: 'pattern' })).toBe('topics.regex')
})

test('a row that holds the key keeps its error', () => {
  expect(placeOf(sinks[0], 'topics.regex', {}, [{ key: 'topics.regex', value: '(' }])).toBe('rows.0.value')
})

test('typing a topic outdates what was found of topics.regex', () => {
  expect(outdatedKeys(editNew(sinks[0]), ['topics'])).toEqual(['topics', 'topics.regex'])
  expect(outdatedKeys(editNew(sinks[0]), ['tasks.max'])).toEqual(['tasks.max'])
})
