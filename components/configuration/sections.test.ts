import { expect, test } from 'vitest'
import { CARDS } from '@/lib/domain/catalog/catalog'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { sectionsOf } from './sections'

const card = CARDS.find(({ id }) => id === 'http-sink')!
const bound = { card, binding: card.bindings.find(({ major }) => major?.from === 4)! }
const idOf = (label: string): string => card.fields.find((field) => field.label === label)!.id
const config = toConfig(bound, {
  ...initialValues(bound),
  [idOf('URL')]: 'http://127.0.0.1:1/hook',
  [idOf('Authentication')]: 'basic',
  [idOf('User name')]: 'made-up',
  [idOf('Password')]: HIDDEN,
})
const section = (extra: Record<string, string>, title: string) =>
  sectionsOf({ ...config, ...extra }, bound).find((each) => each.title === title)?.entries

test("fields have the form's labels and choices, and a hidden secret stays hidden", () => {
  const entries = sectionsOf(config, bound).flatMap((each) => each.entries)
  const basic = card.fields.find(({ label }) => label === 'Authentication')!.choices!.find((it) => it.value === 'basic')
  expect(Object.fromEntries(entries.map(({ label, value }) => [label, value]))).toMatchObject({
    URL: 'http://127.0.0.1:1/hook',
    Authentication: basic!.label,
    Password: HIDDEN,
  })
})

test('transforms are listed in their order, each with its own keys', () => {
  const transforms = {
    transforms: [config.transforms, 'b', 'a'].filter(Boolean).join(),
    'transforms.a.type': 'org.apache.kafka.connect.transforms.Cast$Value',
    'transforms.a.spec': 'string',
    'transforms.b.type': 'org.apache.kafka.connect.transforms.Filter',
    'transforms.b.predicate': 'old',
    'transforms.unlisted.type': 'Gone',
  }
  expect(section(transforms, 'Transforms')).toMatchObject([
    { label: 'Filter', value: 'b', entries: [{ label: 'Apply to records that match', value: 'old' }] },
    { label: 'Cast (value)', value: 'a', entries: [{ label: 'Spec', key: 'transforms.a.spec', value: 'string' }] },
  ])
  expect(section(transforms, 'Other keys')).toEqual([{ key: 'transforms.unlisted.type', value: 'Gone' }])
})

test('error handling is worded, and a value that is no choice is shown as it is', () => {
  expect(section({ 'errors.tolerance': 'all', 'errors.log.enable': 'yes' }, 'Error handling')).toEqual(
    expect.arrayContaining([
      { label: 'When a record fails', key: 'errors.tolerance', value: 'Skip the record', worded: true },
      expect.objectContaining({ key: 'errors.log.enable', value: 'yes', worded: false }),
    ]),
  )
})

test("converters are worded, the card's own too, and an unknown one stays a key", () => {
  const json = { 'value.converter': 'org.apache.kafka.connect.json.JsonConverter' }
  expect(section(json, 'Converters')).toMatchObject([
    { label: 'Reads keys as', value: 'plain text' },
    { label: 'Reads values as', value: 'JSON with schemas' },
  ])
  expect(section({ ...json, 'value.converter.schemas.enable': 'false' }, 'Other keys')).toBeUndefined()
  expect(section({ 'value.converter': 'Odd' }, 'Other keys')).toEqual([{ key: 'value.converter', value: 'Odd' }])
})

test('without a card, every key is listed', () => {
  expect(sectionsOf({ name: 'a', 'connector.class': 'Odd', note: '' }, undefined)).toEqual([
    {
      title: 'Keys',
      entries: [
        { key: 'connector.class', value: 'Odd' },
        { key: 'note', value: '' },
      ],
    },
  ])
})
