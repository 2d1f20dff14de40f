import type { ReactNode } from 'react'
import type { Change } from '@/lib/domain/connector/diff'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { Badge } from './badge'
import { cn } from './cn'
import { Dotted } from './dotted'
import { Table, Td, Th } from './table'

interface DiffTableProps {
  changes: Change[]
  keyLabel?: string
  beforeLabel?: string
  afterLabel?: string
  /** Said in place of a table without changes. */
  empty?: string
  /** Gives it a border, for use outside a panel. */
  framed?: boolean
}

function Value({ value, className }: { value: string | null; className: string }): ReactNode {
  if (!value) return <span className="text-xs text-muted italic">{value === null ? 'not set' : 'empty'}</span>
  return (
    <code className={cn('rounded box-decoration-clone px-1 py-0.5 text-xs whitespace-pre-wrap', className)}>
      {value}
    </code>
  )
}

/** Where every key is new, the column of old values is left out. */
export function DiffTable(props: DiffTableProps): ReactNode {
  const { changes, keyLabel = 'Key', beforeLabel = 'Before', afterLabel = 'After', empty, framed } = props
  if (empty && changes.length === 0) return <p className="px-5 py-8 text-center text-muted">{empty}</p>
  const hasBefore = changes.some(({ before }) => before !== null)
  const table = (
    <Table aria-label="Changes" className="wrap-anywhere [&_td]:align-top">
      <thead>
        <tr>
          <Th className="w-2/5">{keyLabel}</Th>
          {hasBefore && <Th>{beforeLabel}</Th>}
          <Th>{afterLabel}</Th>
        </tr>
      </thead>
      <tbody>
        {changes.map(({ key, before, after }) => (
          <tr key={key}>
            <Td>
              <code className="text-xs">
                <Dotted text={key} />
              </code>
            </Td>
            {hasBefore && (
              <Td>
                <Value value={before} className="bg-danger-soft text-danger" />
              </Td>
            )}
            <Td>
              {before === HIDDEN && after === HIDDEN ? (
                <Badge tone="warning">changed</Badge>
              ) : (
                <Value value={after} className="bg-success-soft text-success" />
              )}
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  )
  return framed ? <div className="overflow-hidden rounded-lg border">{table}</div> : table
}
