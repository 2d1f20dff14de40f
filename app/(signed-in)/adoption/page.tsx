import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Unmanaged } from '@/components/adoption/unmanaged'
import { Unsettled } from '@/components/adoption/unsettled'
import { NoForm } from '@/components/form/no-form'
import { LiveRefresh } from '@/components/shell/live-refresh'
import { ReadOnlyNotice } from '@/components/shell/read-only-notice'
import { PageHeader } from '@/components/ui/page-header'
import { Panel } from '@/components/ui/panel'
import { SegmentedLinks } from '@/components/ui/segmented-links'
import { isAdmin } from '@/lib/domain/access/caller'
import { describeConfig } from '@/lib/domain/catalog/describe'
import type { Sync } from '@/lib/domain/connector/view'
import { pageContext } from '@/lib/entry/auth/page-context'
import { getConnector } from '@/lib/services/connectors/get'
import { listConnectors } from '@/lib/services/connectors/list'

export const metadata: Metadata = { title: 'Adoption' }

const SHOWN = 50

export default async function AdoptionPage({
  searchParams,
}: {
  searchParams: Promise<{ cluster?: unknown }>
}): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  if (!isAdmin(caller))
    return (
      <NoForm title="Adoption needs an admin" back={{ href: '/registry' }}>
        The registry lists unmanaged connectors too. Ask an admin to adopt yours.
      </NoForm>
    )

  const wanted = (await searchParams).cluster
  const clusters = [...app.clusters.keys()]
  const cluster = clusters.find((name) => name === wanted) ?? clusters[0]!
  const list = (sync: Sync) => listConnectors(app, { cluster, sync, limit: SHOWN })
  const unmanaged = list('unmanaged')

  function unsettled(title: string, sync: Sync): ReactNode {
    const { items, total } = list(sync)
    if (total === 0) return null
    return (
      <Panel title={title} description={total > SHOWN && `The first ${SHOWN} of ${total.toLocaleString('en')}.`} flush>
        <ul className="divide-y">
          {items.map((item) => {
            const { name, revision, team, message, drift } = getConnector(app, caller, item)
            return <Unsettled key={name} {...{ cluster, name, revision, team, sync, message, drift }} />
          })}
        </ul>
      </Panel>
    )
  }

  return (
    <>
      <LiveRefresh />
      <PageHeader
        title="Adoption"
        description={`Bring connectors that already run on ${cluster} into the registry.`}
        actions={
          clusters.length > 1 && (
            <SegmentedLinks
              label="Cluster"
              segments={clusters.map((name) => ({
                label: name,
                href: `/adoption?cluster=${name}`,
                current: name === cluster,
              }))}
            />
          )
        }
      />
      <ReadOnlyNotice cluster={cluster} />
      <div key={cluster} className="space-y-5">
        {unsettled('Conflicts', 'conflict')}
        {unsettled('Orphans', 'orphaned')}
        <Unmanaged
          cluster={cluster}
          total={unmanaged.total}
          connectors={unmanaged.items.map(({ name, health, reportedState, config }) => ({
            name,
            health,
            reportedState,
            title: describeConfig(config).title,
          }))}
        />
      </div>
    </>
  )
}
