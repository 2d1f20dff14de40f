import { counted } from '@/lib/base/text'
import type { BatchItem } from '@/lib/contract/schemas/batch'
import type { RunState } from '@/lib/domain/connector/config'
import { diffStates, type Change } from '@/lib/domain/connector/diff'
import type { ReadConnector } from '@/lib/domain/formats/read-config'

export interface ImportRow {
  id: number
  /** The file, or "Pasted text". */
  source: string
  read: ReadConnector
  name: string
  /** The server's answer for this name: first to the preview, then to the save. */
  item?: BatchItem
  /** The run state that it had at the preview, if it existed. */
  stateBefore?: RunState
}

export type ImportOutcome = BatchItem['outcome'] | 'unchecked'

export interface JudgedRow extends ImportRow {
  outcome: ImportOutcome
  /** Set where another name may help. */
  nameProblem?: string
}

/** Adds what can be told without the server, which is not asked about a row that is refused here. */
export function judge(rows: ImportRow[]): JudgedRow[] {
  const counts = new Map<string, number>()
  for (const { name, read } of rows) if (read.errors.length === 0) counts.set(name, (counts.get(name) ?? 0) + 1)
  return rows.map((row): JudgedRow => {
    const refuse = (nameProblem?: string): JudgedRow => ({ ...row, item: undefined, outcome: 'refused', nameProblem })
    if (row.read.errors.length > 0 || row.read.warnings.some(({ doubtful }) => doubtful)) return refuse()
    if (row.name === '') return refuse('It has no name. Give it one.')
    if (counts.get(row.name)! > 1) return refuse('This name is in the import twice. Rename one, or leave one out.')
    const nameProblem = row.item?.errors.find(({ key }) => key === 'name')?.message
    return { ...row, outcome: row.item?.outcome ?? 'unchecked', nameProblem }
  })
}

/** The changes of its config, after that of its run state. */
export function changesOf({ read, stateBefore, item }: ImportRow): Change[] {
  return [...diffStates(stateBefore, read.state), ...(item?.changes ?? [])]
}

export const willSave = ({ outcome }: JudgedRow): boolean => ['created', 'changed', 'requested'].includes(outcome)

export const countOf = (count: number): string => counted(count, 'connector')
