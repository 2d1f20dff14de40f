import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { landingPath } from '@/components/requests/landing-path'
import { callApi } from '@/components/ui/call-api'
import { DiffTable } from '@/components/ui/diff-table'
import { Field } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { offsetRoutes } from '@/lib/contract/routes/offsets'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { OffsetOrder, OffsetsPreview } from '@/lib/domain/offsets/offsets'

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
  const { body, changes, needsReview } = proposal
  const router = useRouter()
  const [comment, setComment] = useState('')
  const [busy, setBusy] = useState(false)
  const [error, setError] = useState<string>()
  const verb = 'reset' in body ? 'Reset' : 'restore' in body ? 'Put back' : 'Change'

  async function submit(): Promise<void> {
    setBusy(true)
    const result = await callApi(offsetRoutes.changeOffsets, {
      params: address,
      body: { ...body, comment: comment.trim() || undefined },
    })
    if (result.ok) return result.status === 202 ? router.push(landingPath(result, address)) : onDone()
    setBusy(false)
    setError(result.problem.detail)
  }

  return (
    <FormDialog
      wide
      {...{ busy, error, onClose }}
      danger={!needsReview}
      verb={needsReview ? 'Request review' : `${verb} offsets`}
      onSubmit={submit}
      title={`${verb} the offsets of ${address.name}?`}
      description={`Moving back delivers records again, and moving forward skips them. A partition with no offset starts as in a new connector. ${needsReview ? 'This waits for review: keep the connector stopped until then.' : 'History keeps the earlier offsets.'}`}
    >
      <div tabIndex={0} className="max-h-80 overflow-y-auto rounded-lg border">
        <DiffTable changes={changes} keyLabel="Partition" />
      </div>
      <Field label="Comment" optional>
        {(control) => (
          <Input {...control} maxLength={2000} value={comment} onChange={({ target }) => setComment(target.value)} />
        )}
      </Field>
    </FormDialog>
  )
}
