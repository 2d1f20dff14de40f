import { useRouter } from 'next/navigation'
import { useRef, useState, type ReactNode } from 'react'
import type { ApiResult } from '@/components/ui/call-api'
import { Field } from '@/components/ui/field'
import { FormDialog, type FormDialogBasics } from '@/components/ui/form-dialog'
import { Textarea } from '@/components/ui/input'
import { useCall } from '@/components/ui/use-api'
import { ValidationWait } from '@/components/ui/validation-wait'

interface CommentDialogProps<Data> extends FormDialogBasics {
  /** The call has Connect validate a config. */
  validates?: boolean
  /** Without it, the dialog only asks for a confirmation. */
  asks?: 'Reason' | 'Comment'
  call: (comment: string | undefined) => Promise<ApiResult<Data>>
  /** By default, the page is refreshed. */
  onDone?: (data: Data) => void
}

export function CommentDialog<Data>({ asks, call, onDone, validates, ...dialog }: CommentDialogProps<Data>): ReactNode {
  const router = useRouter()
  const input = useRef<HTMLTextAreaElement>(null)
  const [missing, setMissing] = useState(false)
  const { mutate, isPending, error } = useCall(call, ({ data }) => {
    dialog.onClose()
    if (onDone) onDone(data)
    else router.refresh()
  })

  function submit(): void {
    const comment = input.current?.value.trim() || undefined
    if (comment || asks !== 'Reason') return mutate(comment)
    setMissing(true)
    input.current?.focus()
  }

  return (
    <FormDialog {...dialog} busy={isPending} error={error?.detail} onSubmit={submit}>
      {asks && (
        <Field
          label={asks}
          optional={asks === 'Comment'}
          help="Anyone signed in can read it, so leave secrets out."
          error={missing ? 'Give a reason.' : undefined}
        >
          {(control) => (
            <Textarea {...control} ref={input} rows={3} maxLength={2000} onChange={() => setMissing(false)} />
          )}
        </Field>
      )}
      {isPending && validates && <ValidationWait />}
    </FormDialog>
  )
}
