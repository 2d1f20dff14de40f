import { Workflow } from 'lucide-react'
import type { ReactNode } from 'react'
import { LinkButton } from '@/components/ui/button'
import { connectorFlowPath } from '@/lib/contract/schemas/flow'
import type { ConnectorKey } from '@/lib/domain/connector/key'

export function FlowLink(connector: ConnectorKey): ReactNode {
  return (
    <LinkButton href={connectorFlowPath(connector)} className="w-full">
      <Workflow aria-hidden />
      Show its topics and neighbours
    </LinkButton>
  )
}
