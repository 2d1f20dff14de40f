import type { ReactNode } from 'react'
import { ConnectorIcon } from '@/components/connector/connector-icon'
import { HealthStatus, SyncBadge } from '@/components/connector/status'
import { formatRate } from '@/components/traffic/format-rate'
import { TrafficCell } from '@/components/traffic/traffic-cell'
import { Link } from '@/components/ui/link'
import { RelativeTime } from '@/components/ui/relative-time'
import { Td } from '@/components/ui/table'
import { connectorPath } from '@/lib/contract/paths'
import type { TrafficSummary } from '@/lib/contract/schemas/traffic'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { needsCure } from '@/lib/domain/connector/hazard'
import type { Connector } from '@/lib/domain/connector/view'
import { SelectRow } from './selection'

const NONE = <span className="text-muted">—</span>

interface ConnectorRowProps {
  connector: Connector
  traffic: TrafficSummary
  showCluster: boolean
}

export function ConnectorRow({ connector, traffic, showCluster }: ConnectorRowProps): ReactNode {
  const { name, cluster, team, sync, changedAt, changedBy, config, violations, hazards } = connector
  const { title, topics } = describeConfig(config)
  return (
    <tr className="relative h-15 transition-colors hover:bg-subtle/60 has-checked:bg-subtle/60">
      <Td className="pr-0">
        <SelectRow cluster={cluster} name={name} />
      </Td>
      <Td>
        <div className="flex items-center gap-3">
          <ConnectorIcon config={config} />
          <div className="min-w-0">
            <Link
              href={connectorPath(connector)}
              title={name}
              className="block truncate rounded-sm font-medium after:absolute after:inset-0"
            >
              {name}
            </Link>
            <p className="truncate text-xs text-muted">
              {violations.length > 0 && <span className="font-medium text-warning">Breaks policy · </span>}
              {needsCure(hazards) && <span className="font-medium text-warning">Harmful setting · </span>}
              {showCluster && `${cluster} · `}
              {title}
            </p>
          </div>
        </div>
      </Td>
      <Td className="truncate max-md:hidden">{team ?? <span className="text-muted">No team</span>}</Td>
      <Td className="max-xl:hidden">
        <div className="flex items-center gap-1.5 text-xs">
          {topics[0] ? <code className="truncate">{topics[0]}</code> : NONE}
          {topics.length > 1 && <span className="text-muted">+{topics.length - 1}</span>}
        </div>
      </Td>
      <Td className="max-sm:hidden">
        <SyncBadge sync={sync} />
      </Td>
      <Td>
        <HealthStatus {...connector} />
        {connector.warning && <p className="pl-4 text-xs font-medium text-warning">{connector.warning}</p>}
        <p className="pl-4 text-xs text-muted capitalize sm:hidden">{sync}</p>
        {traffic.perSecond !== null && (
          <p className="pl-4 text-xs text-muted sm:hidden">{formatRate(traffic.perSecond)}</p>
        )}
      </Td>
      <Td className="text-right text-[13px] max-sm:hidden">
        <TrafficCell {...traffic} />
      </Td>
      <Td className="text-right text-[13px] max-lg:hidden">
        {changedAt ? <RelativeTime time={changedAt} /> : NONE}
        {changedAt && <p className="truncate text-xs text-muted">{changedBy ?? 'Outside write'}</p>}
      </Td>
    </tr>
  )
}
