'use client'

import { Check, Pencil } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button, LinkButton } from '@/components/ui/button'
import { callApi, type ApiResult } from '@/components/ui/call-api'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { reviewRoutes } from '@/lib/contract/routes/review'
import { requestPath, type ChangeRequest } from '@/lib/contract/schemas/request'
import { CommentDialog } from './comment-dialog'

type Verb = 'approve' | 'reject' | 'withdraw'
type ActionsProps = Omit<ChangeRequest, 'config' | 'changes' | 'checks'>

export function RequestActions(request: ActionsProps): ReactNode {
  const { id, kind, status, name, cluster, author, refusals, outdated } = request
  const [verb, setVerb] = useState<Verb>()
  // The page is live, so a verdict names the revision that was read, and not whatever has arrived since.
  const [revision, setRevision] = useState(request.revision)
  const amended = status === 'open' && revision !== request.revision && !refusals.review
  const reviewRefusal = refusals.review ?? (amended ? 'It was amended. Read it again first.' : null)

  const call = (comment?: string): Promise<ApiResult<unknown>> => {
    const params = { id }
    if (verb === 'approve') return callApi(reviewRoutes.approveRequest, { params, body: { revision, comment } })
    if (verb === 'reject')
      return callApi(reviewRoutes.rejectRequest, { params, body: { revision, comment: comment ?? '' } })
    return callApi(reviewRoutes.withdrawRequest, { params })
  }
  const shared = { call, onClose: () => setVerb(undefined) }

  return (
    <>
      {amended && (
        <Alert
          tone="warning"
          className="py-1.5"
          action={
            <Button size="sm" onClick={() => setRevision(request.revision)}>
              I have read it
            </Button>
          }
        >
          {author} has just amended this request.
        </Alert>
      )}
      {!refusals.amend && <Button onClick={() => setVerb('withdraw')}>Withdraw</Button>}
      {!refusals.amend && kind === 'save' && (
        <LinkButton href={`${requestPath(id)}/amend`} variant={status === 'open' ? undefined : 'primary'}>
          <Pencil aria-hidden />
          Amend
        </LinkButton>
      )}
      {status === 'open' && (
        <>
          <Button disabledReason={reviewRefusal} onClick={() => setVerb('reject')}>
            Reject
          </Button>
          <Button variant="primary" disabledReason={reviewRefusal ?? outdated} onClick={() => setVerb('approve')}>
            <Check aria-hidden />
            Approve
          </Button>
        </>
      )}
      {verb === 'approve' && kind === 'delete' && (
        <ConfirmDialog
          {...shared}
          title={`Delete ${name}?`}
          description={`This removes it from the registry and from Kafka Connect on ${cluster}. Its topics and their records stay.`}
          phrase={name}
          verb="Delete connector"
        />
      )}
      {verb === 'approve' && kind !== 'delete' && (
        <CommentDialog
          {...shared}
          title="Approve this request?"
          description={`The change to ${name} is applied on ${cluster} at once.`}
          verb="Approve and apply"
          validates={kind === 'save'}
          asks="Comment"
        />
      )}
      {verb === 'reject' && (
        <CommentDialog
          {...shared}
          title="Reject this request?"
          description={`${author} sees your reason, and can ask again.`}
          verb="Reject request"
          asks="Reason"
        />
      )}
      {verb === 'withdraw' && (
        <CommentDialog
          {...shared}
          title="Withdraw this request?"
          description={`It is closed for good, and ${name} stays as it is.`}
          verb="Withdraw request"
        />
      )}
    </>
  )
}
