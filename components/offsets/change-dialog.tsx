import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { landingPath } from '@/components/requests/landing-path'
import { Alert } from '@/components/ui/alert'
import { callApi } from '@/components/ui/call-api'
import { DiffTable } from '@/components/ui/diff-table'
import { CommentField } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { Checkbox } from '@/components/ui/input'
import { useCall } from '@/components/ui/use-api'
import { offsetRoutes } from '@/lib/contract/routes/offsets'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { describeSkip, type OffsetOrder, type OffsetsPreview } from '@/lib/domain/offsets/offsets'

export interface Proposal extends OffsetsPreview {
  body: OffsetOrder & { version: string }
}

interface ChangeDialogProps {
  address: ConnectorKey
  proposal: Proposal
  onDone: () => void
  onClose: () => void
}

export function ChangeDialog({ address, proposal, onDone, onClose }: ChangeDialogProps): ReactNode {
  const { body, changes, needsReview, skipped } = proposal
  const router = useRouter()
  const [comment, setComment] = useState('')
  const [keepSkipped, setKeepSkipped] = useState(skipped?.keepRefusal === null)
  const verb = 'reset' in body ? 'Reset' : 'restore' in body ? 'Put back' : 'Change'

  const { mutate, isPending, isSuccess, error } = useCall(
    () =>
      callApi(offsetRoutes.changeOffsets, {
        params: address,
        body: { ...body, keepSkipped, comment: comment.trim() || undefined },
      }),
    (answer) => (answer.status === 202 ? router.push(landingPath(answer, address)) : onDone()),
  )

  return (
    <FormDialog
      wide
      busy={isPending || isSuccess}
      error={error?.detail}
      onClose={onClose}
      danger={!needsReview}
      verb={needsReview ? 'Request review' : `${verb} offsets`}
      onSubmit={() => mutate()}
      title={`${verb} the offsets of ${address.name}?`}
      description={`Moving back delivers records again, and moving forward skips them. A partition with no offset starts as in a new connector. ${needsReview ? 'This waits for review: keep the connector stopped until then.' : 'History keeps the earlier offsets.'}`}
    >
      <div tabIndex={0} className="max-h-80 overflow-y-auto rounded-lg border">
        <DiffTable changes={changes} keyLabel="Partition" />
      </div>
      {skipped && (
        <Alert tone={keepSkipped ? 'info' : 'warning'} title={describeSkip({ ...skipped, kept: false })}>
          {skipped.keepRefusal ?? (
            <label className="mt-1 flex w-fit items-start gap-2.5">
              <Checkbox
                className="mt-0.5"
                checked={keepSkipped}
                onChange={({ target }) => setKeepSkipped(target.checked)}
              />
              Keep them as dead letters, which can be resent
            </label>
          )}
        </Alert>
      )}
      <CommentField value={comment} onChange={setComment} />
    </FormDialog>
  )
}
