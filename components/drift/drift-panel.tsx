import type { ReactNode } from 'react'
import { DiffTable } from '@/components/ui/diff-table'
import { Panel } from '@/components/ui/panel'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { DriftChoices } from './drift-choices'

export function DriftPanel({ connector }: { connector: ConnectorDetail }): ReactNode {
  const { cluster, name, revision, state, drift, driftKind, refusals } = connector
  if (!driftKind && drift.length === 0) return null
  return (
    <Panel title="Differences" flush>
      <div className="divide-y">
        {drift.length > 0 && <DiffTable changes={drift} beforeLabel="In the registry" afterLabel="In Connect" />}
        {driftKind && (
          <DriftChoices key={driftKind} {...{ cluster, name, revision, state, drift, refusals }} kind={driftKind} />
        )}
      </div>
    </Panel>
  )
}
