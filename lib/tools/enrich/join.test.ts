import fc from 'fast-check'
import { expect, test } from 'vitest'
import { joiner } from './join'
import { sourceAt } from './json-source'
import { lookupDecoder } from './lookup-table'
import { router } from './route'

function joinWith(users: Record<string, string | Buffer>, fields?: string[][]) {
  const decode = lookupDecoder(fields)
  const rows = new Map(Object.entries(users).map(([id, value]) => [id, decode(Buffer.from(value))]))
  return joiner({ on: ['user', 'id'], as: 'profile' }, (id) => rows.get(id))
}

function outcome(users: Record<string, string | Buffer>, log: string | Buffer | null, fields?: string[][]) {
  const joined = joinWith(users, fields)(log === null ? null : Buffer.from(log))
  return joined.outcome === 'enriched' ? joined.value.toString() : `${joined.outcome}: ${joined.reason}`
}

const USERS = {
  ada: '{"name":"Åda", "n":1.50}\n',
  '12345678901234567890': '1e400',
  '12345678901234567000': '"rounded"',
  '1.0': 'true',
  text: 'plain text',
  empty: '',
  binary: Buffer.from([0x22, 0xff, 0x22]),
}

test.each([
  [
    ' {"user":{"id":"ada"},"big":9007199254740993 }\r\n',
    ' {"user":{"id":"ada"},"big":9007199254740993 ,"profile":{"name":"Åda", "n":1.50}}\r\n',
  ],
  ['{"user":{"id":12345678901234567890}}', '{"user":{"id":12345678901234567890},"profile":1e400}'],
  ['{"user":{"id":2,"\\u0069d" : 1.0}}', '{"user":{"id":2,"\\u0069d" : 1.0},"profile":true}'],
  ['{"user":{"id":"1\\u002e0","profile":0}}', '{"user":{"id":"1\\u002e0","profile":0},"profile":true}'],
  ['{"user":{"id":1}}', 'miss: no-match'],
  ...['text', 'empty', 'binary'].map((id) => [`{"user":{"id":"${id}"}}`, 'miss: unreadable-row']),
  ...['{}', '{"user":null}', '{"user":["ada"]}', '{"user":{"id":null}}', '{"user":{"id":{}}}'].map((log) => [
    log,
    'miss: no-id',
  ]),
  ...['', '{"user":', '{}{}', '\uFEFF{}'].map((log) => [log, 'fault: not-json']),
  ...['[]', 'null', '7', '"{}"'].map((log) => [log, 'fault: not-an-object']),
  ['{"pro\\u0066ile":null}', 'fault: field-exists'],
  [null, 'fault: null-value'],
  [Buffer.from('{"a":"\xff"}', 'latin1'), 'fault: not-utf8'],
])('%j gives %j', (log, expected) => {
  expect(outcome(USERS, log!)).toBe(expected)
})

test('attaches the chosen fields as they were written, and leaves out those that are missing', () => {
  const users = { a: '{"n":9007199254740993,"secret":1,"home":{"city":"Å\\n","zip":1},"job":7,"tags":{}}', list: '[1]' }
  const fields = [['home', 'city'], ['n'], ['n', 'x'], ['absent'], ['job', 'title'], ['tags']]
  expect(outcome(users, '{"user":{"id":"a"}}', fields)).toBe(
    '{"user":{"id":"a"},"profile":{"home":{"city":"Å\\n"},"n":9007199254740993,"tags":{}}}',
  )
  expect(outcome(users, '{"user":{"id":"list"}}', fields)).toBe('miss: unreadable-row')
})

const json = fc.jsonValue({ stringUnit: 'binary' })
const members = fc.dictionary(fc.string({ unit: 'binary' }), json)
const indent = fc.constantFrom('', ' ', '\t', '\r\n')

test("any log keeps its bytes around the new field, which holds the user's", () => {
  const id = fc.oneof(
    fc.string({ unit: 'binary' }).map((text) => [text, JSON.stringify(text)]),
    fc.bigInt().map((n) => [`${n}`, `${n}`]),
  )
  fc.assert(
    fc.property(
      members,
      members,
      id,
      json,
      indent,
      (before, { profile, user, ...after }, [key, written], value, space) => {
        const template = JSON.stringify({ before, user: { id: '<the id>' }, ...after }, null, space)
        const [open, row] = [
          template.replace('"<the id>"', () => written!).slice(0, -1),
          JSON.stringify(value, null, space),
        ]
        expect(outcome({ [key!]: row }, `${open}}${space}`)).toBe(`${open},"profile":${row}}${space}`)
      },
    ),
  )
})

test("finds any member's source where JSON.parse finds its value", () => {
  fc.assert(
    fc.property(members, indent, (object, space) => {
      const text = JSON.stringify({ object }, null, space)
      for (const [name, value] of Object.entries(JSON.parse(text).object)) {
        expect(JSON.parse(sourceAt(text, ['object', name])!)).toEqual(value)
      }
    }),
  )
})

test('a log that its topic would refuse is a dead letter, and only a pointer if that would be refused too', () => {
  const route = router({ input: 'in', output: 'out', deadLetter: 'dead', needsKey: true }, joinWith(USERS))
  const log = { partition: 2, offset: 7, key: Buffer.from('k'), value: Buffer.from('{"user":{"id":"ada"}}') }
  const origin = {
    'patchbay.reason': 'too-large',
    'patchbay.topic': 'in',
    'patchbay.partition': '2',
    'patchbay.offset': '7',
  }
  expect(route(log, ({ topic }) => topic === 'dead')).toEqual({
    topic: 'dead',
    value: log.value,
    headers: Object.entries(origin),
    outcome: 'too-large',
  })
  expect(route(log, () => false)).toMatchObject({
    value: null,
    bare: true,
    headers: Object.entries({ ...origin, 'patchbay.omitted': 'true' }),
  })
  expect(route({ ...log, key: null }, () => true)).toMatchObject({ topic: 'dead', outcome: 'no-key' })
})
