import type { ReactNode } from 'react'
import { DiffTable } from '@/components/ui/diff-table'
import type { Comparison } from '@/lib/contract/schemas/history'

export function ComparisonView({ changes, uncompared, limit = Infinity }: Comparison & { limit?: number }): ReactNode {
  const notes = [
    changes.length > limit && `And ${changes.length - limit} more. The JSON export has them all.`,
    uncompared.length > 0 && `Sealed with a retired key, and so not compared: ${uncompared.join(', ')}.`,
    changes.length + uncompared.length === 0 && 'These revisions have the same config.',
  ].filter((note) => note !== false)
  return (
    <>
      {changes.length > 0 && <DiffTable changes={changes.slice(0, limit)} />}
      {notes.map((note) => (
        <p key={note} className="px-4 py-3 text-[13px] wrap-anywhere text-muted not-first:border-t sm:px-5">
          {note}
        </p>
      ))}
    </>
  )
}
