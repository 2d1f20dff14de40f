import { SearchX } from 'lucide-react'
import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { CardList } from '@/components/catalog/card-list'
import { CatalogFilters } from '@/components/catalog/catalog-filters'
import { SourceNotice } from '@/components/catalog/source-notice'
import { Alert } from '@/components/ui/alert'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { withQuery } from '@/lib/contract/paths'
import { searchCards } from '@/lib/domain/catalog/search'
import { pageContext } from '@/lib/entry/auth/page-context'
import { formContext } from '@/lib/services/cards/form-context'
import { listCards } from '@/lib/services/cards/offers'
import { listClusters } from '@/lib/services/clusters/list'
import { getSourceOutput } from '@/lib/services/connectors/get-source-output'

export const metadata: Metadata = { title: 'Catalog' }

const param = z.string().min(1).optional().catch(undefined)
const querySchema = z.object({ q: param, family: param, direction: param, cluster: param, source: param })

export default async function CatalogPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const query = querySchema.parse(await searchParams)
  const clusters = listClusters(app).map(({ name }) => name)
  const cluster = query.cluster ?? clusters[0]!
  const { teams, admin } = (await formContext(app, caller, cluster)) ?? notFound()
  const source = query.source ? await getSourceOutput(app, caller, { cluster, name: query.source }) : undefined
  const offers = listCards(app, caller, cluster).filter(({ card }) => !source || card.direction === 'sink')
  const cards = offers.map(({ card }) => card)
  const found = new Set(searchCards(cards, query))
  const shown = offers.filter(({ card }) => found.has(card))

  return (
    <>
      <PageHeader title="Catalog" description={`Pick what to connect. It runs on ${cluster}.`} />
      {!admin && teams.length === 0 && (
        <Alert className="mb-5" title="You are in no team">
          To create connectors, ask to join your team&apos;s SSO group, and sign in again.
        </Alert>
      )}
      {source && <SourceNotice source={source} />}
      <CatalogFilters cards={cards} {...{ query, cluster, clusters }} forSource={Boolean(source)} />
      {shown.length > 0 ? (
        <CardList offers={shown} cluster={cluster} source={source} searched={Boolean(query.q)} />
      ) : (
        <EmptyState
          icon={SearchX}
          title="No card matches"
          action={
            <LinkButton
              href={withQuery('/catalog', '', { cluster: query.cluster ?? null, source: source?.name ?? null })}
            >
              Show all cards
            </LinkButton>
          }
        >
          Try the name of the other system, or fewer filters.
        </EmptyState>
      )}
    </>
  )
}
