import { useRouter } from 'next/navigation'
import { useState, type FormEvent, type ReactNode } from 'react'
import { landingPath } from '@/components/requests/landing-path'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { DiffTable } from '@/components/ui/diff-table'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { offsetsApiPath, type OffsetOrder, type OffsetsPreview } from '@/lib/connector/offsets'
import type { ConnectorAddress } from '@/lib/connector/paths'

export interface Proposal extends OffsetsPreview {
  body: OffsetOrder & { version: string }
}

interface ChangeDialogProps {
  address: ConnectorAddress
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

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault()
    setBusy(true)
    const result = await callApi(offsetsApiPath(address), {
      method: 'POST',
      body: { ...body, comment: comment.trim() || undefined },
    })
    if (result.ok) return result.status === 202 ? router.push(landingPath(result, address)) : onDone()
    setBusy(false)
    setError(result.problem.detail)
  }

  return (
    <Dialog
      open
      wide
      onOpenChange={() => busy || onClose()}
      title={`${verb} the offsets of ${address.name}?`}
      description={`Moving back delivers records again, and moving forward skips them. A partition with no offset starts as in a new connector. ${needsReview ? 'This waits for review: keep the connector stopped until then.' : 'History keeps the earlier offsets.'}`}
    >
      <form onSubmit={submit} className="space-y-4">
        <div tabIndex={0} className="max-h-80 overflow-y-auto rounded-lg border">
          <DiffTable changes={changes} keyLabel="Partition" />
        </div>
        <Field label="Comment" optional>
          {(control) => (
            <Input {...control} maxLength={2000} value={comment} onChange={({ target }) => setComment(target.value)} />
          )}
        </Field>
        {error && <Alert tone="danger">{error}</Alert>}
        <DialogActions>
          <Button disabled={busy} onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" variant={needsReview ? 'primary' : 'danger'} loading={busy}>
            {needsReview ? 'Request review' : `${verb} offsets`}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  )
}
