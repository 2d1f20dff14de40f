import { expect, test } from 'vitest'
import { findCard } from '@/lib/domain/catalog/catalog'
import { initialValues } from '@/lib/domain/catalog/mapping'
import { editedValues, valuesOn } from './choose-binding'

const card = findCard('salesforce-source')
const on = (id) => ({ card, binding: card.bindings.find((binding) => binding.id === id) })

test("what was typed follows to another binding, and what was not takes that binding's default", () => {
  const before = initialValues(on('kamelet'))
  const typed = editedValues(before, { ...before, clientId: 'app', start: 'new' })
  expect(valuesOn(on('generic'), typed)).toMatchObject({ clientId: 'app', start: 'new', login: 'client-credentials' })
})

test('a choice that the other binding lacks gives way to its default', () => {
  expect(valuesOn(on('kamelet'), { login: 'refresh-token' }).login).toBe('password')
})
