'use client'

import type { ReactNode } from 'react'
import { callApi } from '@/components/ui/call-api'
import { DialogButton } from '@/components/ui/dialog'
import { DiffTable } from '@/components/ui/diff-table'
import { Panel } from '@/components/ui/panel'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import { reviewRoutes } from '@/lib/contract/routes/review'
import type { Change } from '@/lib/domain/connector/diff'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { CommentDialog } from './comment-dialog'

export function HeldWrite({ connector, changes }: { connector: ConnectorDetail; changes: Change[] }): ReactNode {
  const { config, revision, refusals } = connector
  // The dialogs name the revision that was on screen: a second outside write must not be accepted unseen.
  const seen = { params: connector, ifMatch: revision }
  const discard = (close: () => void): ReactNode => (
    <CommentDialog
      title="Discard this write?"
      description="The registry goes back to what was last applied, and Kafka Connect stays as it is."
      verb="Discard write"
      asks="Comment"
      call={(comment) => callApi(reviewRoutes.discardOutsideWrite, { ...seen, body: { comment } })}
      onClose={close}
    />
  )
  const accept = (close: () => void): ReactNode => (
    <CommentDialog<unknown>
      title="Accept this write?"
      description="It is saved under your name, its secrets sealed, and applied at once."
      verb="Accept and apply"
      asks="Comment"
      call={(comment) => callApi(connectorRoutes.saveConnector, { ...seen, body: { config, comment } })}
      onClose={close}
    />
  )
  return (
    <Panel
      flush
      title="An outside write waits for an admin"
      description="It was written straight to the registry topic, so nobody has verified its author."
      actions={
        <div className="flex flex-wrap justify-end gap-2">
          <DialogButton disabledReason={refusals.delete} dialog={discard}>
            Discard
          </DialogButton>
          <DialogButton variant="primary" disabledReason={refusals.delete} dialog={accept}>
            Accept
          </DialogButton>
        </div>
      }
    >
      <DiffTable
        changes={changes}
        beforeLabel="Last applied"
        afterLabel="Written"
        empty="It has the config that was last applied."
      />
    </Panel>
  )
}
