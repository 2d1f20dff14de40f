import { expect, test } from 'vitest'
import { rebase, renameMarks } from './rebase'

/** A chain from `alias:field` words. Each step has a class of its own. */
const chain = (steps: string, name = 'transforms') => {
  const parts = steps
    .split(' ')
    .filter(Boolean)
    .map((step) => step.split(':'))
  if (parts.length === 0) return {}
  return Object.fromEntries([
    [name, parts.map(([alias]) => alias).join(',')],
    ...parts.flatMap(([alias, field = 'x']) => [
      [`${name}.${alias}.type`, alias.replace(/\d/, '')],
      [`${name}.${alias}.fields`, field],
    ]),
  ])
}

test.each([
  ['both add the first step', '', 'b', 'a', 'a b', 0],
  ['both append', 'a', 'a c', 'a b', 'a b c', 0],
  ['we insert, they append', 'a b', 'a c b', 'a b d', 'a c b d', 0],
  ['we prepend', 'a', 'c a', 'a b', 'c a b', 0],
  ['we remove, they add', 'a b', 'b', 'a b c', 'b c', 0],
  ['they remove the last step, we add', 'a', 'a b', '', 'b', 0],
  ['each removes one', 'a b', 'a', 'b', '', 0],
  ['we reorder, they add', 'a b', 'b a', 'a b c', 'b a c', 0],
  ['they reorder, we add', 'a b', 'a b c', 'b a', 'b a c', 0],
  ['both add the same step', '', 'a', 'a', 'a', 0],
  ['each changes another step', 'a b', 'a:mine b', 'a b:theirs', 'a:mine b:theirs', 0],
  ['both add one alias', '', 'mask:email', 'mask:ssn', 'mask:ssn mask2:email', 1],
  ['they remove what we change', 'a b', 'a:mine b', 'b', 'a:mine b', 1],
  ['we remove what they change', 'a b', 'b', 'a:theirs b', 'a:theirs b', 1],
  ['both reorder', 'a b c', 'b a c', 'a c b', 'b a c', 1],
])('chains merge when %s', (_title, opened, ours, latest, merged, clashes) => {
  for (const name of ['transforms', 'predicates']) {
    const result = rebase(chain(opened, name), chain(ours, name), chain(latest, name))
    expect(result.config).toEqual(chain(merged, name))
    expect(result.clashes).toHaveLength(clashes)
  }
})

test('a predicate that gets another alias takes our transforms and marks along', () => {
  const side = (field) => ({ ...chain('drop'), ...chain(`p:${field}`, 'predicates'), 'transforms.drop.predicate': 'p' })
  const result = rebase({}, side('mine'), side('theirs'))
  expect(result.config).toEqual({
    ...chain('drop drop2'),
    ...chain('p:theirs p2:mine', 'predicates'),
    'transforms.drop.predicate': 'p',
    'transforms.drop2.predicate': 'p2',
  })
  expect(result.overwritten).toEqual([])
  expect(renameMarks(['predicates.p.fields', 'other'], result)).toEqual(['predicates.p2.fields', 'other'])
})

test('a predicate that one side removes stays if the other starts to use it', () => {
  const opened = { ...chain('a'), ...chain('p', 'predicates') }
  const using = { ...opened, 'transforms.a.predicate': 'p' }
  expect(rebase(opened, using, chain('a')).config).toEqual(using)
  expect(rebase(opened, chain('a'), using).config).toEqual(using)
})

test('a step that gets another class is not mixed with the fields of the old one', () => {
  const { config } = rebase(chain('a'), { transforms: 'a', 'transforms.a.type': 'other' }, chain('a:theirs'))
  expect(config).toEqual({ ...chain('a:theirs'), transforms: 'a,a2', 'transforms.a2.type': 'other' })
})

test("a card's own step is not doubled", () => {
  const bound = { binding: { rules: [{ key: 'transforms.auth.type' }] } }
  const { config, overwritten } = rebase({}, chain('auth:mine'), chain('auth:theirs'), bound)
  expect(config).toEqual(chain('auth:mine'))
  expect(overwritten).toMatchObject([{ key: 'transforms.auth.fields', after: 'theirs' }])
})

test('a list that we leave alone keeps its spelling', () => {
  const latest = { ...chain('a b'), transforms: 'a, b' }
  expect(rebase(chain('a b'), { ...chain('a b'), key: '1' }, latest).config).toEqual({ ...latest, key: '1' })
})
