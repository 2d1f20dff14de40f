import { expect, test } from 'vitest'
import { recognise } from './catalog'
import { addStep, moveStep, removeStep } from './chain'
import { formConfig, toFormState } from './editing/form-state'
import { initialValues, toConfig } from './mapping'

test('a new step takes an alias that no key uses', () => {
  const config = { transforms: 'cast', 'transforms.cast2.spec': 'left behind' }
  expect(addStep(config, 'transforms', 'a.Cast$Value', ['transforms.cast3.type'])).toEqual({
    ...config,
    transforms: 'cast,cast4',
    'transforms.cast4.type': 'a.Cast$Value',
  })
})

test('removing a step leaves the keys of an alias that starts like it', () => {
  const config = {
    transforms: 'a, a.b,ab',
    'transforms.a.type': '1',
    'transforms.a.b.type': '2',
    'transforms.ab.type': '3',
  }
  expect(removeStep(config, 'transforms', 'a')).toEqual({
    transforms: 'a.b,ab',
    'transforms.a.b.type': '2',
    'transforms.ab.type': '3',
  })
})

test.each([
  ['b', -1, 'b,a,c'],
  ['b', 1, 'a,c,b'],
  ['a', -1, 'a,b,c'],
  ['c', 1, 'a,b,c'],
] as const)('moving %s by %i gives %s', (alias, by, transforms) => {
  expect(moveStep({ transforms: 'a,b,c' }, 'transforms', alias, by)).toEqual({ transforms })
})

test.each([
  ['first,last,new', 'first,wrap,message,unwrap,last,new'],
  ['last,first', 'last,wrap,message,unwrap,first'],
  ['last', 'wrap,message,unwrap,last'],
])("a card's transforms keep their place when the user's become %s", (value, expected) => {
  const bound = recognise({ 'connector.class': 'CamelSourceConnector', 'camel.source.component': 'timer' })!
  const base = { ...toConfig(bound, initialValues(bound)), transforms: 'first,wrap,message,unwrap,last' }
  const draft = { ...toFormState(bound, base), rows: [{ key: 'transforms', value }] }
  expect(formConfig(bound, base, draft)).toEqual({ ...base, transforms: expected })
})
