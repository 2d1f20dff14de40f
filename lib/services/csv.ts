import { stringify } from 'csv-stringify/sync'

export type Cell = string | null | undefined

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*'

/** What a spreadsheet would run as a formula, or turn into a number, a date, a truth value or an error. */
const REINTERPRETED = [
  /^\s*[=+\-@＝＋－＠'#]|^[\t\r\n]/,
  /^[\s($€£.,]*\d[\d\s.,:/%)+\-etz]*([ap]m)?$/i,
  new RegExp(`^(\\d+[ /-]?${MONTH}[\\d ,/-]*|${MONTH}[ /-]?\\d[\\d ,/-]*)$`, 'i'),
  /^(true|false)$/i,
]

/** Quotes do not keep a cell text, but a leading apostrophe does. Dropping one always gives the value back. */
const asText = (cell: Cell): string =>
  cell && REINTERPRETED.some((kind) => kind.test(cell)) ? `'${cell}` : (cell ?? '')

export const CSV_TYPE = 'text/csv; charset=utf-8'

const RFC_4180 = { quoted: true, record_delimiter: 'windows' } as const

/** With the byte order mark by which Excel knows UTF-8. */
export const csvHeader = (columns: string[]): string => stringify([columns], { ...RFC_4180, bom: true })

export const csvRows = (rows: Cell[][]): string =>
  stringify(
    rows.map((row) => row.map(asText)),
    RFC_4180,
  )
