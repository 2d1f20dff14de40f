import type { ReactNode } from 'react'
import { Table, Th } from '@/components/ui/table'

export function ConnectorTable({ children }: { children: ReactNode }): ReactNode {
  return (
    <Table aria-label="Connectors">
      <thead>
        <tr>
          <Th>Connector</Th>
          <Th className="w-32 max-md:hidden">Team</Th>
          <Th className="w-1/5 max-lg:hidden">Topics</Th>
          <Th className="w-32 max-sm:hidden">Sync</Th>
          <Th className="w-28 sm:w-32">Health</Th>
          <Th className="w-40 text-right max-lg:hidden">Last change</Th>
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </Table>
  )
}
