import type { ReactNode } from 'react'
import { registryPath } from '@/components/registry/query'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { connectorClass } from '@/lib/domain/connector/config'
import type { Connector } from '@/lib/domain/connector/view'
import { capitalize } from './status'

const LINK = 'rounded-sm underline decoration-line-strong underline-offset-4 hover:decoration-fg'

function DetailRow({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-[6.5rem_1fr] items-baseline gap-3">
      <dt className="text-[13px] text-muted">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </div>
  )
}

export function Details({
  connector: { cluster, team, state, revision, config },
}: {
  connector: Connector
}): ReactNode {
  const { direction, topics } = describeConfig(config)
  return (
    <Panel title="Details">
      <dl className="space-y-3">
        <DetailRow label="Cluster">{cluster}</DetailRow>
        <DetailRow label="Team">
          <Link href={registryPath({ team: team ?? '' })} className={LINK}>
            {team ?? 'No team'}
          </Link>
        </DetailRow>
        {connectorClass(config) && <DetailRow label="Direction">{capitalize(direction)}</DetailRow>}
        {topics.length > 0 && (
          <DetailRow label="Topics">
            <code className="text-xs whitespace-pre-line">{topics.join('\n')}</code>
          </DetailRow>
        )}
        {revision && (
          <>
            <DetailRow label="Desired state">{capitalize(state)}</DetailRow>
            <DetailRow label="Revision">
              <code className="text-xs">{revision}</code>
            </DetailRow>
          </>
        )}
      </dl>
    </Panel>
  )
}
