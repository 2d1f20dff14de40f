import type { Table } from '@/prisma-free-state/types'

/** Gives the rows of a table that pass a test. Each call tests only the rows that have changed since the last. */
export function selectRecords<Row>(
  table: Pick<Table<Row>, 'get' | 'entries' | 'subscribe'>,
  passes: (row: Row, key: string) => boolean,
): () => Map<string, Row> {
  let selected = new Map<string, Row>()
  let changed: Set<string> | 'all' = 'all'
  table.subscribe((keys) => {
    if (keys === 'all') changed = 'all'
    else if (changed !== 'all') for (const key of keys) changed.add(key)
  })
  return () => {
    if (changed === 'all') selected = new Map([...table.entries()].filter(([key, row]) => passes(row, key)))
    else {
      for (const key of changed) {
        const row = table.get(key)
        if (row !== undefined && passes(row, key)) selected.set(key, row)
        else selected.delete(key)
      }
    }
    changed = new Set()
    return selected
  }
}
