import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { csvHeader, csvRows } from './csv'

const toCsv = (columns: string[], rows: (string | null)[][]) => csvHeader(columns) + csvRows(rows)
const cellOf = (value: string) => parse(toCsv(['value'], [[value]]), { bom: true })[1]![0]

test.each([
  ...['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t1', '＝1', "'quoted", '#N/A'],
  ...['007', '12345678901234567890', '1e5', '1.10', '50%', 'true'],
  ...['2024-01-02', '2024-01-02T03:04:05.000Z', '1/2', '3:04 PM', 'MARCH1', 'sept-2', '2-Dec'],
])('%j stays text in a spreadsheet', (value) => expect(cellOf(value)).toBe(`'${value}`))

test.each(['orders', '2-orders', 'market', 'a,"b"\nc', 'größe'])('%j is written as it is', (value) =>
  expect(cellOf(value)).toBe(value),
)

test('a file starts with a byte order mark, and an absent value is an empty cell', () => {
  expect(toCsv(['a', 'b'], [['x', null]])).toBe('\uFEFF"a","b"\r\n"x",\r\n')
})
