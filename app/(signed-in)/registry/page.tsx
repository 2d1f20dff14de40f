import { Plus } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { BulkActions } from '@/components/actions/bulk-actions'
import { Filters } from '@/components/registry/filters'
import { registryQuerySchema } from '@/components/registry/query'
import { Results } from '@/components/registry/results'
import { ViewBar } from '@/components/registry/view-bar'
import { LiveRefresh } from '@/components/shell/live-refresh'
import { ReadOnlyNotice } from '@/components/shell/read-only-notice'
import { LinkButton } from '@/components/ui/button'
import { PageHeader } from '@/components/ui/page-header'
import { pageContext } from '@/lib/entry/auth/page-context'
import { listClusters } from '@/lib/services/clusters/list'
import { listConnectors } from '@/lib/services/connectors/list'

export const metadata: Metadata = { title: 'Registry' }

const PAGE_SIZE = 50

export default async function RegistryPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { app } = await pageContext()
  const query = registryQuerySchema.parse(await searchParams)
  const described = listClusters(app)
  const clusters = described.map(({ name }) => name)
  const unseen = described.filter(({ condition }) => condition !== 'ok').map(({ name }) => name)
  const page = listConnectors(app, { ...query, limit: PAGE_SIZE })
  return (
    <>
      <LiveRefresh everySeconds={app.settings.lag.sampleSeconds} />
      <PageHeader
        title="Registry"
        description={
          clusters.length === 1
            ? `Every connector on ${clusters[0]}, and how it is doing.`
            : 'Every connector, and how it is doing.'
        }
        actions={
          <LinkButton href="/catalog" variant="primary">
            <Plus aria-hidden />
            New connector
          </LinkButton>
        }
      />
      <ReadOnlyNotice cluster={query.cluster} />
      <ViewBar query={query} counts={page.counts} />
      <Filters query={query} counts={page.counts} clusters={clusters} />
      <BulkActions>
        <Results page={page} query={query} unseen={unseen} showCluster={clusters.length > 1} />
      </BulkActions>
    </>
  )
}
