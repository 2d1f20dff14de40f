import { FileQuestion } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { tabContext } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/(tabs)/tab-context'
import { connectorKeyOf, type ConnectorPageProps } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'
import { ConfigSections } from '@/components/configuration/config-sections'
import { sectionsOf } from '@/components/configuration/sections'
import { ConfigPanel } from '@/components/connector/config-panel'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Card } from '@/components/ui/panel'
import { SegmentedLinks } from '@/components/ui/segmented-links'
import { configurationPath, connectorPath, pathWith } from '@/lib/contract/paths'
import { cardForConfig } from '@/lib/services/cards/offers'

const querySchema = z.object({ view: z.literal('raw').optional().catch(undefined) })

export async function generateMetadata(props: ConnectorPageProps): Promise<Metadata> {
  return { title: `Configuration of ${(await connectorKeyOf(props)).name}` }
}

export default async function ConfigurationPage(props: ConnectorPageProps): Promise<ReactNode> {
  const { app, address, connector } = await tabContext(props)
  if (!connector) return null
  const { config } = connector
  const count = Object.keys(config).length
  if (count === 0)
    return (
      <Card>
        <EmptyState
          icon={FileQuestion}
          title="There is no configuration to show"
          action={<LinkButton href={connectorPath(address)}>See why</LinkButton>}
        >
          Patchbay has no config that it can read for this name.
        </EmptyState>
      </Card>
    )

  const raw = querySchema.parse(await props.searchParams).view === 'raw'
  const path = configurationPath(address)
  return (
    <div className="space-y-4">
      <SegmentedLinks
        label="View"
        segments={[
          { href: path, label: 'Settings', current: !raw },
          { href: pathWith(path, { view: 'raw' }), label: 'Raw keys', current: raw, count },
        ]}
      />
      {raw ? (
        <ConfigPanel config={config} />
      ) : (
        <ConfigSections sections={sectionsOf(config, cardForConfig(app, address.cluster, config))} />
      )}
    </div>
  )
}
