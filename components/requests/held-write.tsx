'use client'

import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { DiffTable } from '@/components/ui/diff-table'
import { Panel } from '@/components/ui/panel'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import { reviewRoutes } from '@/lib/contract/routes/review'
import type { Change } from '@/lib/domain/connector/diff'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { CommentDialog } from './comment-dialog'

export function HeldWrite({ connector, changes }: { connector: ConnectorDetail; changes: Change[] }): ReactNode {
  const router = useRouter()
  // The connector as it was on screen: a second outside write must not be accepted unseen.
  const [asked, setAsked] = useState<{ accept: boolean; seen: ConnectorDetail }>()
  const refusal = connector.refusals.delete
  return (
    <Panel
      flush
      title="An outside write waits for an admin"
      description="It was written straight to the registry topic, so nobody has verified its author."
      actions={
        <div className="flex flex-wrap justify-end gap-2">
          <Button disabledReason={refusal} onClick={() => setAsked({ accept: false, seen: connector })}>
            Discard
          </Button>
          <Button
            variant="primary"
            disabledReason={refusal}
            onClick={() => setAsked({ accept: true, seen: connector })}
          >
            Accept
          </Button>
        </div>
      }
    >
      {changes.length > 0 ? (
        <DiffTable changes={changes} beforeLabel="Last applied" afterLabel="Written" />
      ) : (
        <p className="px-5 py-8 text-center text-muted">It has the config that was last applied.</p>
      )}
      {asked && (
        <CommentDialog<unknown>
          title={asked.accept ? 'Accept this write?' : 'Discard this write?'}
          description={
            asked.accept
              ? 'It is saved under your name, its secrets sealed, and applied at once.'
              : 'The registry goes back to what was last applied, and Kafka Connect stays as it is.'
          }
          verb={asked.accept ? 'Accept and apply' : 'Discard write'}
          asks="Comment"
          call={(comment) =>
            asked.accept
              ? callApi(connectorRoutes.saveConnector, {
                  params: connector,
                  body: { config: asked.seen.config, comment },
                  ifMatch: asked.seen.revision,
                })
              : callApi(reviewRoutes.discardOutsideWrite, {
                  params: connector,
                  body: { comment },
                  ifMatch: asked.seen.revision,
                })
          }
          onDone={() => router.refresh()}
          onClose={() => setAsked(undefined)}
        />
      )}
    </Panel>
  )
}
