import { ArrowDown, ArrowUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { Table, Th } from '@/components/ui/table'
import { splitSort, type Sort, type SortColumn } from '@/lib/contract/schemas/connector-list'
import { registryPath, type RegistryQuery } from './query'
import { SelectPage } from './selection'

export function ConnectorTable({ query, children }: { query: RegistryQuery; children: ReactNode }): ReactNode {
  const { column: sorted, descending } = splitSort(query.sort)
  const Arrow = descending ? ArrowDown : ArrowUp

  function heading(column: SortColumn, label: string, className?: string): ReactNode {
    const current = column === sorted
    const next: Sort = (current ? !descending : column === 'changed' || column === 'traffic') ? `-${column}` : column
    return (
      <Th className={className} aria-sort={current ? (descending ? 'descending' : 'ascending') : undefined}>
        <Link
          href={registryPath({ ...query, sort: next === 'name' ? undefined : next, cursor: undefined })}
          scroll={false}
          className={`inline-flex h-6 items-center gap-1 rounded-sm hover:text-fg ${current ? 'text-fg' : ''}`}
        >
          {label}
          {current && <Arrow aria-hidden className="size-3" />}
        </Link>
      </Th>
    )
  }

  return (
    <Table aria-label="Connectors">
      <thead>
        <tr>
          <Th className="w-8 pr-0 sm:w-9">
            <SelectPage />
          </Th>
          {heading('name', 'Connector')}
          {heading('team', 'Team', 'w-32 max-md:hidden')}
          <Th className="w-1/6 max-xl:hidden">Topics</Th>
          {heading('sync', 'Sync', 'w-32 max-sm:hidden')}
          {heading('health', 'Health', 'w-28 sm:w-32')}
          {heading('traffic', 'Traffic', 'w-30 text-right max-sm:hidden')}
          {heading('changed', 'Last change', 'w-40 text-right max-lg:hidden')}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </Table>
  )
}
