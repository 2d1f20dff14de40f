import { expect, test } from 'vitest'
import { connectPayload } from './connect-json'

const decimal = (scale) => ({ type: 'bytes', name: 'org.apache.kafka.connect.data.Decimal', parameters: { scale } })

test('decimals become numbers where the schema says so, and all else stays as it was written', () => {
  const fields = [
    { field: 'amount', ...decimal('2') },
    { field: 'list', type: 'array', items: decimal('3') },
    { field: 'pairs', type: 'map', keys: { type: 'int32' }, values: decimal('0') },
    { field: 'rate', type: 'struct', name: 'io.debezium.data.VariableScaleDecimal' },
    { field: 'scan', type: 'bytes' },
  ]
  const payload = (amount, item, pair, rate) =>
    `{"id": 9007199254740993, "amount": ${amount}, "list": [${item}, null, 1.10], "pairs": [[1, ${pair}]], "rate": ${rate}, "scan": "BNI="}`
  const written = payload('"ESIQ9H3pgRU="', '"/w=="', '"BNI="', '{"scale": 1, "value": "BNI="}')
  expect(connectPayload(`{"schema": ${JSON.stringify({ type: 'struct', fields })}, "payload": ${written}}`)).toBe(
    payload('12345678901234567.89', '-0.001', '1234', '123.4'),
  )
})

test('an absurd scale is not written out, and what is no Base64 stays', () => {
  const of = (scale, payload) => connectPayload(JSON.stringify({ schema: decimal(scale), payload }))
  expect(of('2000000000', 'AQ==')).toBe('1e-2000000000')
  expect(of('2', '%')).toBe('"%"')
  expect(connectPayload('{"schema": {}, "payload": "cut')).toBeUndefined()
})
