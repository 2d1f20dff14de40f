import type { ReactNode } from 'react'
import { Table, Th } from '@/components/ui/table'
import { SelectPage } from './selection'

export function ConnectorTable({ children }: { children: ReactNode }): ReactNode {
  return (
    <Table aria-label="Connectors">
      <thead>
        <tr>
          <Th className="w-8 pr-0 sm:w-9">
            <SelectPage />
          </Th>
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
