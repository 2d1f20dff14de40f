import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { buttonClass } from '@/components/ui/button-style'
import { SegmentedLinks } from '@/components/ui/segmented-links'
import type { ConnectorPage } from '@/lib/contract/schemas/connector-list'
import { csvPath, registryPath, type RegistryQuery } from './query'

export function ViewBar({ query, counts }: { query: RegistryQuery; counts: ConnectorPage['counts'] }): ReactNode {
  const { true: troubled = 0, false: fine = 0 } = counts.attention
  const view = (label: string, attention: RegistryQuery['attention'], count: number) => ({
    label,
    count,
    href: registryPath({ ...query, attention, cursor: undefined }),
    current: query.attention === attention,
  })
  return (
    <div className="mb-3 flex items-center justify-between gap-2">
      <SegmentedLinks
        label="View"
        segments={[view('All', undefined, troubled + fine), view('Needs attention', 'true', troubled)]}
      />
      <a href={csvPath(query)} download aria-label="Download CSV" className={buttonClass({})}>
        <Download aria-hidden />
        CSV
      </a>
    </div>
  )
}
