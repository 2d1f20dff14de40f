import { useRef, useState } from 'react'
import type { Sources } from './read-sources'
import { judge, willSave, type JudgedRow, type ImportRow } from './rows'
import { previewRows, saveRows, type ImportTarget } from './send'

export interface Import extends Omit<Sources, 'rows'> {
  rows: JudgedRow[]
  phase: 'checking' | 'preview' | 'saving' | 'saved'
  target: ImportTarget
  /** Why the last call to the server failed. */
  error?: string
}

export interface ImportActions {
  start: (sources: Sources, target: ImportTarget) => void
  cancel: () => void
  rename: (id: number, name: string) => void
  leaveOut: (id: number) => void
  checkAgain: () => void
  save: (comment: string) => Promise<void>
}

function merge(rows: ImportRow[], answered: ImportRow[]): ImportRow[] {
  const byId = new Map(answered.map((row) => [row.id, row]))
  return rows.map((row) => byId.get(row.id) ?? row)
}

export function useImport(): [Import | undefined, ImportActions] {
  const [current, setCurrent] = useState<Import>()
  // Only the latest check may show its answers.
  const latest = useRef(0)

  async function check(from: Omit<Import, 'rows' | 'phase'>, given: ImportRow[]): Promise<void> {
    const turn = ++latest.current
    let rows = judge(given)
    const show = (phase: Import['phase'], error?: string): void => {
      if (turn === latest.current) setCurrent({ ...from, rows, phase, error })
    }
    show('checking')
    try {
      const unchecked = rows.filter(({ outcome }) => outcome === 'unchecked')
      for await (const answered of previewRows(from.target, unchecked)) {
        if (turn !== latest.current) return
        rows = judge(merge(rows, answered))
        show('checking')
      }
      show('preview')
    } catch (error) {
      show('preview', (error as Error).message)
    }
  }

  const edit = (change: (rows: ImportRow[]) => ImportRow[]): void =>
    void (current && check(current, change(current.rows)))

  async function save(comment: string): Promise<void> {
    if (!current) return
    setCurrent({ ...current, phase: 'saving', error: undefined })
    try {
      const saved = await saveRows(current.target, current.rows.filter(willSave), comment)
      setCurrent({ ...current, rows: judge(merge(current.rows, saved)), phase: 'saved', error: undefined })
    } catch (error) {
      setCurrent({ ...current, phase: 'preview', error: (error as Error).message })
    }
  }

  return [
    current,
    {
      start: (sources, target) => void check({ ...sources, target }, sources.rows),
      cancel() {
        latest.current++
        setCurrent(undefined)
      },
      rename: (id, name) =>
        edit((rows) => rows.map((row) => (row.id === id ? { ...row, name, item: undefined } : row))),
      leaveOut: (id) => edit((rows) => rows.filter((row) => row.id !== id)),
      checkAgain: () => edit((rows) => rows.map((row) => ({ ...row, item: undefined }))),
      save,
    },
  ]
}
