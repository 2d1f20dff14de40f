import { CsvError, parse } from 'csv-parse/sync'
import { isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml'
import { invalid, type FieldError } from '@/lib/base/problem'
import type { AdoptionRule } from '@/lib/contract/schemas/adoption'
import { glob } from '@/lib/domain/patterns/glob'

/** A mapping file says which team gets which connectors. */

interface Line {
  line: number
  /** A name or pattern, then a team. */
  cells: (string | undefined)[]
}

const fault = (line: number, message: string): FieldError => ({ key: `line ${line}`, message })

const DELIMITERS = [',', ';', '\t']
const NAME_COLUMN = /^(name|pattern|connector)$/i
const TEAM_COLUMN = /^team$/i

/** Where a table's header is, and the delimiter that it uses. */
function findHeader(rows: string[], delimiters: string[]): { index: number; delimiter: string } | undefined {
  for (const [index, row] of rows.entries())
    for (const delimiter of /^\s*#/.test(row) ? [] : delimiters) {
      const cells = row.split(delimiter).map((cell) => cell.replaceAll('"', '').trim())
      if (cells.some((cell) => NAME_COLUMN.test(cell)) && cells.some((cell) => TEAM_COLUMN.test(cell)))
        return { index, delimiter }
    }
}

/** Reads a table that has a header or Excel's `sep=;` line. Undefined if it has neither. */
function tableLines(rows: string[], teams: string[]): Line[] | undefined {
  const declared = /^"?sep=(.)"?[,;\t]*$/i.exec(rows[0] ?? '')?.[1]
  const header = findHeader(rows, declared ? [declared] : DELIMITERS)
  if (!header) return declared ? csvLines(['', ...rows.slice(1)].join('\n'), [declared]) : undefined
  // Above the header stands a title, unless it is a rule.
  const above = rows.slice(0, header.index).flatMap((row, index) => {
    const cells = row.split(header.delimiter).map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'))
    return teams.includes(cells[1] ?? '') && !/^\s*#/.test(row) ? [{ line: index + 1, cells }] : []
  })
  const table = rows.map((row, index) => (index < header.index ? '' : row)).join('\n')
  const [titles, ...lines] = csvLines(table, [header.delimiter])
  const columns = [NAME_COLUMN, TEAM_COLUMN].map(
    (column) => titles?.cells.findIndex((cell) => column.test(cell!)) ?? -1,
  )
  // The registry's own export marks some cells as text with an apostrophe.
  return [
    ...above,
    ...lines.map(({ line, cells }) => ({ line, cells: columns.map((at) => cells[at]?.replace(/^'/, '')) })),
  ]
}

function csvLines(text: string, delimiter = DELIMITERS): Line[] {
  const lines: Line[] = []
  try {
    parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      comment: '#',
      comment_no_infix: true,
      trim: true,
      relax_column_count: true,
      on_record: (cells: string[], { lines: line }) => void (cells.some(Boolean) && lines.push({ line, cells })),
    })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw invalid([fault(Number(error.lines), 'A quote is out of place, or never closed.')])
  }
  return lines
}

function yamlLines(text: string): Line[] {
  const lineCounter = new LineCounter()
  const { contents, errors } = parseDocument(text, { schema: 'failsafe', uniqueKeys: false, lineCounter })
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line
  const textOf = (node: unknown): string | undefined => (isScalar(node) ? String(node.value) : undefined)
  if (errors[0]) throw invalid([fault(lineAt(errors[0].pos[0]), 'This is not valid YAML or JSON.')])
  if (isMap(contents))
    return contents.items.map(({ key, value }) => ({
      line: lineAt(key?.range[0]),
      cells: [textOf(key), textOf(value)],
    }))
  if (!isSeq(contents)) return [{ line: 1, cells: [] }]
  return contents.items.map((item) => ({
    line: lineAt(item.range[0]),
    cells: isMap(item)
      ? [textOf(item.get('name', true) ?? item.get('pattern', true)), textOf(item.get('team', true))]
      : [],
  }))
}

/** Reads CSV, YAML or JSON, and refuses the whole file if any line is bad. */
export function readMapping(file: string, teams: string[]): AdoptionRule[] {
  const text = file.replace(/^\uFEFF/, '')
  const rows = text.split(/\r\n?|\n/)
  const table = tableLines(rows, teams)
  const first = rows.find((line) => /^\s*[^\s#]/.test(line)) ?? ''
  const structured = !table && /^\s*([[{]|-\s|---)|^[^,;\t]*:(\s|$)/.test(first)
  const rules = new Map<string, AdoptionRule & { line: number }>()
  const errors: FieldError[] = []

  for (const { line, cells } of table ?? (structured ? yamlLines(text) : csvLines(text))) {
    const [pattern, team, ...rest] = cells
    const earlier = pattern ? rules.get(pattern) : undefined
    if (!pattern || !team || rest.some(Boolean)) {
      errors.push(
        fault(line, `Give a name or pattern, and one team.${structured ? ' Quote a pattern that starts with *.' : ''}`),
      )
    } else if (!teams.includes(team))
      errors.push(fault(line, `There is no team "${team}". There are: ${teams.join(', ')}.`))
    else if (earlier && earlier.team !== team)
      errors.push(fault(line, `Line ${earlier.line} gives this to ${earlier.team}.`))
    else if (!earlier) rules.set(pattern, { pattern, team, line })
  }
  if (errors.length > 0) throw invalid(errors)
  return [...rules.values()].map(({ pattern, team }) => ({ pattern, team }))
}

/** A rule that gives the very name wins, and otherwise the first pattern that fits. */
export function ruleFinder(rules: AdoptionRule[]): (name: string) => AdoptionRule | undefined {
  const exact = new Map(rules.toReversed().map((rule) => [rule.pattern, rule]))
  const patterns = rules
    .filter(({ pattern }) => pattern.includes('*'))
    .map((rule) => ({ rule, matches: glob(rule.pattern) }))
  return (name) => exact.get(name) ?? patterns.find(({ matches }) => matches(name))?.rule
}
