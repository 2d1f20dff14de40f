import { expect, test } from 'vitest'
import { checkRouters } from './routers'

test.each([
  ['(.*)', 'payments.$2', true],
  ['(?<table>.*)', 'payments.${tabel}', true],
  ['(?<table>.*)', 'payments.${table}$0', false],
  ['(.*)', 'payments.$12', false],
  ['(.*)', 'payments.\\$2', false],
  ['(?=p)(.*)', '$2', false],
])('%s to %s is refused: %s', (regex, replacement, refused) => {
  const type = 'org.apache.kafka.connect.transforms.RegexRouter'
  const config = {
    transforms: 'r',
    'transforms.r.type': type,
    'transforms.r.regex': regex,
    'transforms.r.replacement': replacement,
  }
  expect(checkRouters(config).map(({ key }) => key)).toEqual(refused ? ['transforms.r.replacement'] : [])
})
