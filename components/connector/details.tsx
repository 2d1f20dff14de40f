import type { ReactNode } from 'react'
import { registryPath } from '@/components/registry/query'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { connectorClass } from '@/lib/domain/connector/config'
import type { Connector } from '@/lib/domain/connector/view'
import { capitalize } from './status'

const LINK = 'rounded-sm underline decoration-line-strong underline-offset-4 hover:decoration-fg'

function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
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
        <Row label="Cluster">{cluster}</Row>
        <Row label="Team">
          <Link href={registryPath({ team: team ?? '' })} className={LINK}>
            {team ?? 'No team'}
          </Link>
        </Row>
        {connectorClass(config) && <Row label="Direction">{capitalize(direction)}</Row>}
        {topics.length > 0 && (
          <Row label="Topics">
            <code className="text-xs whitespace-pre-line">{topics.join('\n')}</code>
          </Row>
        )}
        {revision && (
          <>
            <Row label="Desired state">{capitalize(state)}</Row>
            <Row label="Revision">
              <code className="text-xs">{revision}</code>
            </Row>
          </>
        )}
      </dl>
    </Panel>
  )
}
