import { unique } from '@/e2e/support/names'
import { refusal, type Route } from './rest'

type Cell = string | number | boolean | { formula: string }

const at = (path: string) => new RegExp(`^sheets.googleapis.com/v4/spreadsheets/([^/]+)/values${path}$`)

/** What typing a value into a cell makes of it. */
function typed(value: Cell): Cell {
  if (typeof value !== 'string') return value
  return value.startsWith('=') ? { formula: value } : /^\d+$/.test(value) ? Number(value) : value
}

/** Every number is formatted with two decimals. */
const formatted = (value: Cell) => (typeof value === 'number' ? value.toFixed(2) : String(value))

/** The Sheets API, for spreadsheets that each know one range. */
export function sheetsStandIn() {
  const sheets = new Map<string, { range: string; rows: Cell[][] }>()
  const rowsAt = (id: string, range: string) => (sheets.get(id)?.range === range ? sheets.get(id)!.rows : undefined)
  const unknown = (range: string) => refusal(400, `Unable to parse range: ${range}`)

  const write =
    (overwrites: boolean): Route[2] =>
    ({ path: [id, range], query, json }) => {
      const rows = rowsAt(id!, range!)
      if (!rows) return unknown(range!)
      const given: Cell[][] = json().values
      const values = query.get('valueInputOption') === 'RAW' ? given : given.map((row) => row.map(typed))
      rows.splice(overwrites ? 0 : rows.length, values.length, ...values)
      return { spreadsheetId: id }
    }

  const routes: Route[] = [
    ['POST', at('/(.+):append'), write(false)],
    ['PUT', at('/(.+)'), write(true)],
    [
      'GET',
      at(':batchGet'),
      ({ path: [id], query }) => {
        const range = query.getAll('ranges').join('|')
        const rows = rowsAt(id!, range)
        if (!rows) return unknown(range)
        const exact = query.get('valueRenderOption') === 'UNFORMATTED_VALUE'
        const values = exact ? rows : rows.map((row) => row.map(formatted))
        return { spreadsheetId: id, valueRanges: [{ range, majorDimension: 'ROWS', values }] }
      },
    ],
  ]

  function spreadsheet(range: string, rows: Cell[][] = []) {
    const spreadsheetId = unique('sheet')
    sheets.set(spreadsheetId, { range, rows })
    return { entries: { spreadsheetId, range }, rows }
  }
  return { routes, spreadsheet }
}
