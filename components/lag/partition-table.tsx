import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Table, Td, Th } from '@/components/ui/table'
import type { PartitionLag } from '@/lib/contract/schemas/lag'
import { formatCount } from './format-count'

const FIRST_ROWS = 12

function Count({ value, otherwise }: { value: number | null; otherwise: string }): ReactNode {
  return value === null ? <span className="text-muted">{otherwise}</span> : formatCount(value)
}

export function PartitionTable({ partitions }: { partitions: PartitionLag[] }): ReactNode {
  const [all, setAll] = useState(false)
  const folds = partitions.length > FIRST_ROWS
  const furthest = new Set(partitions.toSorted((a, b) => (b.lag ?? 0) - (a.lag ?? 0)).slice(0, FIRST_ROWS))
  const shown = all ? partitions : partitions.filter((partition) => furthest.has(partition))
  return (
    <>
      <Table aria-label="Lag by partition" className="border-t">
        <thead>
          <tr>
            <Th>Topic</Th>
            <Th className="w-20 text-right">Partition</Th>
            <Th className="w-32 text-right max-sm:hidden">Committed</Th>
            <Th className="w-32 text-right max-sm:hidden">End</Th>
            <Th className="w-34 text-right">Lag</Th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ topic, partition, committed, end, lag }) => (
            <tr key={`${topic}/${partition}`}>
              <Td className="font-mono text-xs wrap-anywhere">{topic}</Td>
              <Td className="text-right">{partition}</Td>
              <Td className="text-right max-sm:hidden">
                <Count value={committed} otherwise="None" />
              </Td>
              <Td className="text-right max-sm:hidden">
                <Count value={end} otherwise="Unknown" />
              </Td>
              <Td className="text-right font-medium">
                <Count value={lag} otherwise={committed === null ? 'No commit yet' : 'Unknown'} />
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
      {folds && (
        <div className="border-t px-4 py-2.5 sm:px-5">
          <Button aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? `Show the ${FIRST_ROWS} furthest behind` : `Show all ${formatCount(partitions.length)} partitions`}
          </Button>
        </div>
      )}
    </>
  )
}
