import type { ReactNode } from 'react'
import { FlowLink } from '@/components/flow/flow-link'
import { LagPanel } from '@/components/lag/lag-panel'
import { AutoRestartPanel } from '@/components/actions/auto-restart-panel'
import { DriftPanel } from '@/components/drift/drift-panel'
import { ReadOnlyNotice } from '@/components/shell/read-only-notice'
import { PageHeader } from '@/components/ui/page-header'
import type { LagView } from '@/lib/contract/schemas/lag'
import { effectOfReading } from '@/lib/domain/catalog/camel/reading'
import { describeConfig } from '@/lib/domain/catalog/describe'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { Actions } from './actions'
import { AddSinkLink } from './add-sink-link'
import { blockedActions } from './blocked-actions'
import { ConfigPanel } from './config-panel'
import { ConnectorIcon } from './connector-icon'
import { Details } from './details'
import { PolicyNotice } from './violations'
import { Hazards } from './hazards'
import { Notice } from './notice'
import { SlotNotice } from './slot-notice'
import { Summary } from './summary'
import { Tasks } from './tasks'

export function ConnectorView({
  connector,
  lag,
  children,
}: {
  connector: ConnectorDetail
  lag?: LagView
  children?: ReactNode
}): ReactNode {
  const { cluster, name, revision, state, sync, health, config } = connector
  return (
    <>
      <PageHeader
        title={name}
        description={describeConfig(config).title}
        icon={<ConnectorIcon config={config} large />}
        breadcrumbs={[{ href: '/registry', label: 'Registry' }]}
        actions={<Actions {...{ cluster, name, revision, state, sync, health }} refusals={blockedActions(connector)} />}
      />
      <ReadOnlyNotice cluster={cluster} />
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
            <ConfigPanel config={config} />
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
    </>
  )
}
