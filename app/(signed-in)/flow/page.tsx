import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { FlowView } from '@/components/flow/flow-view'
import { LiveRefresh } from '@/components/shell/live-refresh'
import { PageHeader } from '@/components/ui/page-header'
import { SegmentedLinks } from '@/components/ui/segmented-links'
import { connectorPath, withQuery } from '@/lib/contract/paths'
import { pageContext } from '@/lib/entry/auth/page-context'
import { listClusters } from '@/lib/services/clusters/list'
import { flowTeams, getFlow } from '@/lib/services/flow/get'

export const metadata: Metadata = { title: 'Flow' }

const param = z.string().optional().catch(undefined)
const querySchema = z.object({ cluster: param, team: param, connector: param })

export default async function FlowPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const query = querySchema.parse(await searchParams)
  const clusters = listClusters(app).map(({ name }) => name)
  const cluster = query.cluster || clusters[0]!
  if (!clusters.includes(cluster)) notFound()

  const { connector } = query
  const teams = flowTeams(app, cluster)
  const busy = [...teams.keys()].filter((each) => teams.get(each))
  const usual = busy.find((each) => each && caller.teams.includes(each)) ?? busy[0] ?? caller.teams[0] ?? null
  // An empty `team` asks for the connectors of no team.
  const team = query.team === undefined ? usual : query.team || null
  const flow = await getFlow(app, connector ? { cluster, connector } : { cluster, team })
  if (connector && flow.connectors.length === 0) notFound()
  const pathTo = (cluster: string, team: string | null): string => withQuery('/flow', '', { cluster, team: team ?? '' })

  return (
    <>
      <LiveRefresh everySeconds={app.settings.lag.sampleSeconds} />
      <PageHeader
        title="Flow"
        description={
          connector
            ? `The topics of ${connector} on ${cluster}, and the connectors that share them.`
            : `A team's sources, topics and sinks on ${cluster}, and the connectors that share those topics.`
        }
        breadcrumbs={connector ? [{ href: connectorPath({ cluster, name: connector }), label: connector }] : undefined}
      />
      <div className="mb-5 flex flex-wrap gap-3">
        {clusters.length > 1 && !connector && (
          <SegmentedLinks
            label="Cluster"
            segments={clusters.map((each) => ({ href: pathTo(each, team), label: each, current: each === cluster }))}
          />
        )}
        {teams.size > 0 && (
          <SegmentedLinks
            label="Team"
            segments={[...teams].map(([each, count]) => ({
              href: pathTo(cluster, each),
              label: each ?? 'No team',
              current: !connector && each === team,
              count,
            }))}
          />
        )}
      </div>
      <FlowView key={JSON.stringify([cluster, connector ?? team])} cluster={cluster} flow={flow} />
    </>
  )
}
