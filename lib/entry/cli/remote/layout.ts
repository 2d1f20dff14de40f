import { printable } from '@/lib/base/text'
import type { Change } from '@/lib/domain/connector/diff'
import { HIDDEN } from '@/lib/domain/secrets/secrets'

/** A cell that is longer sticks out, and does not widen its column for all the others. */
const MAX_WIDTH = 60

/** Rows as aligned lines. Nothing is cut short. */
export function table(rows: (string | null | undefined)[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(cell ?? '-')))
  const widths: number[] = []
  for (const row of cells) {
    row.forEach(({ length }, at) => (widths[at] = Math.max(widths[at] ?? 0, length > MAX_WIDTH ? 0 : length)))
  }
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at]!))
      .join('  ')
      .trimEnd(),
  )
}

/** Quoted where its ends would not show. */
export const shownValue = (value: string): string => (/^$|^\s|\s$/.test(value) ? JSON.stringify(value) : value)

export function changeLines(changes: Change[]): string[] {
  return changes.flatMap(({ key, before, after }) => {
    const remark = before === HIDDEN && after === HIDDEN ? ' (another secret)' : ''
    return [
      ...(before === null ? [] : [`- ${key}: ${shownValue(before)}`]),
      ...(after === null ? [] : [`+ ${key}: ${shownValue(after)}${remark}`]),
    ]
  })
}

export const shortTime = (iso: string | null): string | null => iso && iso.replace(/\.\d+Z$/, 'Z')
