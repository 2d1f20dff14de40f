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

/** RFC 4180, with the byte order mark by which Excel knows UTF-8. */
export function toCsv(header: string[], rows: Cell[][]): string {
  const records = [header, ...rows.map((row) => row.map(asText))]
  return stringify(records, { bom: true, quoted: true, record_delimiter: 'windows' })
}

export function csvResponse(filename: string, csv: string): Response {
  return new Response(Buffer.from(csv), {
    headers: { 'Content-Type': 'text/csv; charset=utf-8', 'Content-Disposition': `attachment; filename="${filename}"` },
  })
}
