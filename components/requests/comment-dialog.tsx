import { useRef, useState, type ReactNode } from 'react'
import type { ApiResult } from '@/components/ui/call-api'
import { Field } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { Textarea } from '@/components/ui/input'
import { ValidationWait } from '@/components/ui/validation-wait'

interface CommentDialogProps<Data> {
  /** The call has Connect validate a config. */
  validates?: boolean
  title: string
  description: string
  verb: string
  /** Without it, the dialog only asks for a confirmation. */
  asks?: 'Reason' | 'Comment'
  call: (comment: string | undefined) => Promise<ApiResult<Data>>
  onDone: (data: Data) => void
  onClose: () => void
}

export function CommentDialog<Data>({
  title,
  description,
  verb,
  asks,
  call,
  onDone,
  validates,
  onClose,
}: CommentDialogProps<Data>): ReactNode {
  const input = useRef<HTMLTextAreaElement>(null)
  const [missing, setMissing] = useState(false)
  const [busy, setBusy] = useState(false)
  const [error, setError] = useState<string>()

  async function submit(): Promise<void> {
    const comment = input.current?.value.trim() || undefined
    if (asks === 'Reason' && !comment) {
      setMissing(true)
      return input.current?.focus()
    }
    setBusy(true)
    const result = await call(comment)
    setBusy(false)
    if (!result.ok) return setError(result.problem.detail)
    onClose()
    onDone(result.data)
  }

  return (
    <FormDialog {...{ title, description, verb, busy, error, onClose }} onSubmit={submit}>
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
      {busy && validates && <ValidationWait />}
    </FormDialog>
  )
}
