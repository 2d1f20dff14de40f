import { Workflow } from 'lucide-react'
import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Card } from '@/components/ui/panel'
import { withQuery } from '@/lib/contract/paths'
import type { Flow } from '@/lib/contract/schemas/flow'
import { FlowList } from './flow-list'
import { LazyGraph } from './lazy-graph'

export function FlowView({ cluster, flow: { connectors, notes } }: { cluster: string; flow: Flow }): ReactNode {
  if (connectors.length === 0) {
    const action = <LinkButton href={withQuery('/catalog', '', { cluster })}>Open the catalog</LinkButton>
    return (
      <EmptyState icon={Workflow} title="Nothing to draw" action={action}>
        This team has no connector on {cluster}.
      </EmptyState>
    )
  }
  return (
    <div className="space-y-5">
      {notes.length > 0 && <Alert title="The picture is not complete">{notes.join(' ')}</Alert>}
      <Card className="overflow-hidden">
        <LazyGraph connectors={connectors} />
      </Card>
      <FlowList connectors={connectors} />
    </div>
  )
}
