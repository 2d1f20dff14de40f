import type { ReactNode } from 'react'
import { ReadOnlyNotice } from '@/components/shell/read-only-notice'
import { PageHeader } from '@/components/ui/page-header'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import { describeConfig } from '@/lib/domain/catalog/describe'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { Actions } from './actions'
import { blockedActions } from './blocked-actions'
import { ConnectorIcon } from './connector-icon'
import { ConnectorTabs } from './connector-tabs'

export function ConnectorHeader({
  connector,
  traffic,
}: {
  connector: ConnectorDetail
  traffic: TrafficView
}): ReactNode {
  const { cluster, name, revision, state, sync, health, config } = connector
  const { title, direction } = describeConfig(config)
  return (
    <>
      <PageHeader
        title={name}
        description={`${title} on ${cluster}`}
        icon={<ConnectorIcon config={config} large />}
        breadcrumbs={[{ href: '/registry', label: 'Registry' }]}
        actions={<Actions {...{ cluster, name, revision, state, sync, health }} refusals={blockedActions(connector)} />}
      />
      <ConnectorTabs cluster={cluster} name={name} sink={direction === 'sink'} traffic={traffic} />
      <ReadOnlyNotice cluster={cluster} />
    </>
  )
}
