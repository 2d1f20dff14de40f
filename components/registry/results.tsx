import { Cable, ChevronRight, CircleCheck, CircleHelp, SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Card } from '@/components/ui/panel'
import { counted } from '@/lib/base/text'
import type { Listing } from '@/lib/contract/schemas/connector-list'
import { ConnectorRow } from './connector-row'
import { ConnectorTable } from './connector-table'
import { isFiltered, registryPath, type RegistryQuery } from './query'
import { SelectionProvider } from './selection'
import { SelectionBar } from './selection-bar'

function Empty({ query, total, unseen }: Pick<ResultsProps, 'query' | 'unseen'> & { total: number }): ReactNode {
  if (total > 0)
    return (
      <EmptyState
        icon={SearchX}
        title="Nothing is on this page"
        action={<LinkButton href={registryPath({ ...query, cursor: undefined })}>First page</LinkButton>}
      />
    )
  const onlyAttention = query.attention && !isFiltered({ ...query, attention: undefined })
  if (onlyAttention && unseen.length > 0)
    return (
      <EmptyState icon={CircleHelp} title="Health is unknown">
        Patchbay cannot see what runs on {unseen.join(', ')} right now.
      </EmptyState>
    )
  if (onlyAttention)
    return (
      <EmptyState
        icon={CircleCheck}
        title="Nothing needs attention"
        action={<LinkButton href="/registry">Show all connectors</LinkButton>}
      >
        No connector is known to have failed, to differ from the registry or to break policy.
      </EmptyState>
    )
  if (isFiltered(query))
    return (
      <EmptyState
        icon={SearchX}
        title="No connector matches"
        action={<LinkButton href="/registry">Clear search and filters</LinkButton>}
      >
        Try another word, or fewer filters.
      </EmptyState>
    )
  return (
    <EmptyState
      icon={Cable}
      title="No connectors yet"
      action={<LinkButton href="/catalog">Browse the catalog</LinkButton>}
    >
      Pick a card, fill in its form, and watch the connector start here.
    </EmptyState>
  )
}

interface ResultsProps {
  page: Listing
  query: RegistryQuery
  /** The clusters whose health is unknown. */
  unseen: string[]
  showCluster: boolean
}

export function Results({
  page: { items, traffic, total, next },
  query,
  unseen,
  showCluster,
}: ResultsProps): ReactNode {
  if (items.length === 0)
    return (
      <Card>
        <Empty query={query} total={total} unseen={unseen} />
      </Card>
    )
  const { cursor, sort, ...filters } = query
  const shown = items.map(({ cluster, name }) => ({ cluster, name }))
  return (
    <SelectionProvider key={JSON.stringify(filters)} filters={filters} total={total} shown={shown}>
      {/* The margins make the browser scroll a focused control clear of the selection's bar. */}
      <Card className="overflow-hidden **:scroll-mb-40">
        <ConnectorTable query={query}>
          {items.map((connector, index) => (
            <ConnectorRow
              key={`${connector.cluster}/${connector.name}`}
              connector={connector}
              traffic={traffic[index]!}
              showCluster={showCluster}
            />
          ))}
        </ConnectorTable>
      </Card>
      <nav aria-label="Pages" className="mt-3 flex h-8 items-center gap-2 *:scroll-mb-40">
        <p aria-live="polite" className="mr-auto text-[13px] text-muted tabular-nums">
          {items.length < total && `${items.length} of `}
          {counted(total, 'connector')}
        </p>
        {cursor && (
          <LinkButton size="sm" href={registryPath({ ...query, cursor: undefined })}>
            First page
          </LinkButton>
        )}
        {next && (
          <LinkButton size="sm" href={registryPath({ ...query, cursor: next })}>
            Next page
            <ChevronRight aria-hidden />
          </LinkButton>
        )}
      </nav>
      <SelectionBar />
    </SelectionProvider>
  )
}
