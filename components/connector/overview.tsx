import type { ReactNode } from 'react'
import { AutoRestartPanel } from '@/components/actions/auto-restart-panel'
import { FailedTaskRecord } from '@/components/dead-letters/failed-task-record'
import { DriftPanel } from '@/components/drift/drift-panel'
import { FlowLink } from '@/components/flow/flow-link'
import { LagPanel } from '@/components/lag/lag-panel'
import { AddTableButton } from '@/components/runs/add-table-button'
import { TrafficPanel } from '@/components/traffic/traffic-panel'
import { StoredTrial } from '@/components/trial/stored-trial'
import { trialOffer } from '@/components/trial/trial-offer'
import { LinkButton } from '@/components/ui/button'
import { QuietPanel } from '@/components/warnings/quiet-panel'
import { Warnings } from '@/components/warnings/warnings'
import { deadLettersPath } from '@/lib/contract/paths'
import type { LagView } from '@/lib/contract/schemas/lag'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import { effectOfReading } from '@/lib/domain/catalog/camel/reading'
import { describeConfig } from '@/lib/domain/catalog/describe'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { addTableRefusal } from '@/lib/domain/runs/add-table'
import { isDebeziumSource } from '@/lib/domain/runs/support'
import { AddSinkLink } from './add-sink-link'
import { blockedActions } from './blocked-actions'
import { Details } from './details'
import { Hazards } from './hazards'
import { Notice } from './notice'
import { SlotNotice } from './slot-notice'
import { Summary } from './summary'
import { Tasks } from './tasks'
import { PolicyNotice } from './violations'

export function Overview({
  connector,
  traffic,
  lag,
  children,
}: {
  connector: ConnectorDetail
  traffic: TrafficView
  lag?: LagView
  children?: ReactNode
}): ReactNode {
  const { cluster, name, revision, config } = connector
  const { direction } = describeConfig(config)
  return (
    <div className="space-y-5">
      <Summary connector={connector} traffic={traffic} />
      <Notice connector={connector} />
      <Warnings
        connector={connector}
        actions={{ 'dead-letters': <LinkButton href={deadLettersPath(connector)}>See the dead letters</LinkButton> }}
      />
      <PolicyNotice violations={connector.violations} />
      <Hazards
        {...{ cluster, name, revision, config }}
        hazards={connector.hazards}
        refusal={blockedActions(connector).edit}
      />
      <SlotNotice connector={connector} />
      {children}
      <div className="grid items-start gap-5 lg:grid-cols-3">
        <div className="min-w-0 space-y-5 lg:col-span-2">
          <DriftPanel connector={connector} />
          <Tasks
            connector={connector}
            explain={(task) => direction === 'sink' && <FailedTaskRecord {...{ connector, task, traffic }} />}
          />
          <TrafficPanel cluster={cluster} name={name} initial={traffic} />
          {lag && <LagPanel cluster={cluster} name={name} initial={lag} />}
          {revision && (
            <StoredTrial
              key={revision}
              of={{ cluster, name, config }}
              {...trialOffer(config)}
              refusal={blockedActions(connector).edit}
            />
          )}
        </div>
        <div className="min-w-0 space-y-5">
          <Details connector={connector} />
          {isDebeziumSource(config) && (
            <AddTableButton
              address={{ cluster, name }}
              refusal={blockedActions(connector).edit ?? addTableRefusal(config)}
            />
          )}
          <AddSinkLink connector={connector} />
          <FlowLink cluster={cluster} name={name} />
          <QuietPanel connector={connector} direction={direction} />
          {connector.autoRestart && (
            <AutoRestartPanel
              consumes={Boolean(effectOfReading(config))}
              frozen={connector.sync === 'frozen'}
              {...{ cluster, name }}
              restarts={connector.autoRestart}
              refusal={blockedActions(connector).operate}
            />
          )}
        </div>
      </div>
    </div>
  )
}
