import { useState, type ReactNode } from 'react'
import { CommentField } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { useMark } from './use-mark'

interface MarkDialogProps {
  address: ConnectorKey
  count: string
  through: string
  cause: string | undefined
  onClose: () => void
}

export function MarkDialog({ address, count, through, cause, onClose }: MarkDialogProps): ReactNode {
  const [comment, setComment] = useState('')
  const { mutate, isPending, error } = useMark(address)
  return (
    <FormDialog
      title={`Mark ${count} as dealt with?`}
      description="They stop counting, and stay in their topic. Nothing is sent again. Any that arrive meanwhile stay open."
      verb="Mark as dealt with"
      busy={isPending}
      error={error?.detail}
      onSubmit={() =>
        mutate({ through, cause, dealtWith: true, comment: comment || undefined }, { onSuccess: onClose })
      }
      onClose={onClose}
    >
      <CommentField help="History keeps it." value={comment} onChange={setComment} />
    </FormDialog>
  )
}
