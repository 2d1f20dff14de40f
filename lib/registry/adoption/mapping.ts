import { CsvError, parse } from 'csv-parse/sync'
import { isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml'
import type { Rule } from '@/lib/connector/adoption'
import { invalid, type FieldError } from '@/lib/connector/problem'

/** A mapping file says which team gets which connectors. */

interface Line {
  line: number
  /** A name or pattern, then a team. */
  cells: (string | undefined)[]
}

const fault = (line: number, message: string): FieldError => ({ key: `line ${line}`, message })

function csvLines(text: string): Line[] {
  const lines: Line[] = []
  try {
    parse(text, {
      delimiter: [',', ';', '\t'],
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
  const header = lines[0]?.cells.map((cell) => cell?.toLowerCase()) ?? []
  const [name, team] = [header.findIndex((cell) => /^(name|pattern|connector)$/.test(cell!)), header.indexOf('team')]
  if (name < 0 || team < 0) return lines
  // The registry's own export marks some cells as text with an apostrophe.
  return lines
    .slice(1)
    .map(({ line, cells }) => ({ line, cells: [cells[name], cells[team]].map((cell) => cell?.replace(/^'/, '')) }))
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
export function readMapping(file: string, teams: string[]): Rule[] {
  const text = file.replace(/^\uFEFF/, '')
  const first = text.split(/[\r\n]/).find((line) => /^\s*[^\s#]/.test(line)) ?? ''
  const structured = /^\s*([[{]|-\s|---)|^[^,;\t]*:(\s|$)/.test(first)
  const rules = new Map<string, Rule & { line: number }>()
  const errors: FieldError[] = []

  for (const { line, cells } of structured ? yamlLines(text) : csvLines(text)) {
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

/** Scans, since a regular expression with many wildcards backtracks without end. */
function fits(name: string, parts: string[]): boolean {
  const [head, tail] = [parts[0]!, parts.at(-1)!]
  if (!name.startsWith(head) || !name.endsWith(tail)) return false
  let from = head.length
  for (const part of parts.slice(1, -1)) {
    const at = name.indexOf(part, from)
    if (at < 0) return false
    from = at + part.length
  }
  return from <= name.length - tail.length
}

/** A rule that gives the very name wins, and otherwise the first pattern that fits. */
export function ruleFinder(rules: Rule[]): (name: string) => Rule | undefined {
  const exact = new Map(rules.toReversed().map((rule) => [rule.pattern, rule]))
  const patterns = rules
    .map((rule) => ({ rule, parts: rule.pattern.split('*') }))
    .filter(({ parts }) => parts.length > 1)
  return (name) => exact.get(name) ?? patterns.find(({ parts }) => fits(name, parts))?.rule
}
