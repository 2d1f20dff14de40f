import type { ReactNode } from 'react'
import { Card } from '@/components/ui/panel'
import { RelativeTime } from '@/components/ui/relative-time'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import type { ConnectorDetail, Sync } from '@/lib/domain/connector/view'
import { Headline } from './headline'
import { Rollout } from './rollout'
import { capitalize, HealthStatus } from './status'

const SYNC_NOTES: Record<Sync, string> = {
  pending: 'Waiting to reach Kafka Connect',
  synced: 'Kafka Connect has this revision',
  drifted: 'Changed directly in Kafka Connect',
  rejected: 'Kafka Connect refused this revision',
  conflict: 'The name is taken in Kafka Connect',
  frozen: 'The record cannot be used',
  deleting: 'Waiting to leave Kafka Connect',
  orphaned: 'Missing from the registry',
  unmanaged: 'Not managed by Patchbay',
}

function Fact({ label, note, children }: { label: string; note: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={label} className="min-w-0 px-4 py-3 sm:px-5 sm:py-4">
      <p className="text-xs font-medium text-muted">{label}</p>
      <p className="mt-1 flex text-lg font-semibold tracking-tight">{children}</p>
      <p className="text-[13px] wrap-anywhere text-muted">{note}</p>
    </div>
  )
}

function healthNote({ health, lastSeen, tasks, reportedState }: ConnectorDetail): ReactNode {
  if (reportedState) return 'A state that Patchbay does not know'
  if (health === 'unknown' && lastSeen)
    return (
      <>
        Last seen <RelativeTime time={lastSeen} />
      </>
    )
  if (health === 'unknown') return 'No report from Kafka Connect'
  if (tasks.length === 0) return 'No tasks'
  const running = tasks.filter((task) => task.state === 'RUNNING').length
  return `${running} of ${tasks.length} ${tasks.length === 1 ? 'task' : 'tasks'} active`
}

function authorNote({ changedBy, revision }: ConnectorDetail): string {
  if (changedBy) return `by ${changedBy}`
  return revision ? 'Written straight to the topic; author unverified' : 'No record in the registry'
}

export function Summary({ connector, traffic }: { connector: ConnectorDetail; traffic: TrafficView }): ReactNode {
  const { cluster, name, health, warning, warnings } = connector
  return (
    <Card className="overflow-hidden">
      <Headline {...{ cluster, name, health, warning, warnings }} initial={traffic} />
      <div className="grid max-sm:divide-y sm:grid-cols-3 sm:divide-x">
        <div aria-live="polite" className="min-w-0">
          <Fact label="Health" note={healthNote(connector)}>
            <HealthStatus {...connector} />
          </Fact>
        </div>
        <div aria-live="polite" className="min-w-0">
          <Fact label="Sync" note={SYNC_NOTES[connector.sync]}>
            {capitalize(connector.sync)}
          </Fact>
        </div>
        <Fact label="Last change" note={authorNote(connector)}>
          {connector.changedAt ? <RelativeTime time={connector.changedAt} /> : 'Not recorded'}
        </Fact>
      </div>
      <Rollout connector={connector} />
    </Card>
  )
}
