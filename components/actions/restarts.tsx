import type { ReactNode } from 'react'
import { blockedActions } from '@/components/connector/blocked-actions'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { RestartButton } from './restart-button'

/** For one task, or without `task` for the connector. */
export function Restarts({ connector, task }: { connector: ConnectorDetail; task?: number }): ReactNode {
  const { cluster, name, instance, tasks, health } = connector
  const refusal =
    blockedActions(connector).operate ??
    (health === 'stopped' || connector.instance?.state === 'STOPPED' ? 'It is stopped. Resume starts it.' : null)
  const shared = { cluster, name, refusal }
  if (task !== undefined) return <RestartButton {...shared} scope={task} />
  return (
    <div className="flex flex-wrap justify-end gap-2">
      {[instance, ...tasks].some((each) => each?.state === 'FAILED') && <RestartButton {...shared} scope="failed" />}
      <RestartButton {...shared} scope="all" />
    </div>
  )
}
