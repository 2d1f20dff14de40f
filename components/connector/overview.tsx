import type { ReactNode } from 'react'
import { AutoRestartPanel } from '@/components/actions/auto-restart-panel'
import { DriftPanel } from '@/components/drift/drift-panel'
import { FlowLink } from '@/components/flow/flow-link'
import { LagPanel } from '@/components/lag/lag-panel'
import type { LagView } from '@/lib/contract/schemas/lag'
import { effectOfReading } from '@/lib/domain/catalog/camel/reading'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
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
  lag,
  children,
}: {
  connector: ConnectorDetail
  lag?: LagView
  children?: ReactNode
}): ReactNode {
  const { cluster, name, revision, config } = connector
  return (
    <div className="space-y-5">
      <Summary connector={connector} />
      <Notice connector={connector} />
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
          <Tasks connector={connector} />
          {lag && <LagPanel cluster={cluster} name={name} initial={lag} />}
        </div>
        <div className="min-w-0 space-y-5">
          <Details connector={connector} />
          <AddSinkLink connector={connector} />
          <FlowLink cluster={cluster} name={name} />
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
