import type { ReactNode } from 'react'
import { Panel } from '@/components/ui/panel'
import type { RequestSummary } from '@/lib/contract/schemas/request'
import type { Change } from '@/lib/domain/connector/diff'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { HeldWrite } from './held-write'
import { RequestList } from './request-list'

interface WaitingProps {
  connector: ConnectorDetail
  requests: RequestSummary[]
  held: Change[] | undefined
}

export function Waiting({ connector, requests, held }: WaitingProps): ReactNode {
  return (
    <>
      {held && <HeldWrite connector={connector} changes={held} />}
      {requests.length > 0 && (
        <Panel flush title="Requests">
          <RequestList requests={requests} />
        </Panel>
      )}
    </>
  )
}
