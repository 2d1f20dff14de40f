import { useRef, useState, type FormEvent, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import type { ApiResult } from '@/components/ui/call-api'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field } from '@/components/ui/field'
import { Textarea } from '@/components/ui/input'

interface CommentDialogProps {
  title: string
  description: string
  verb: string
  /** Without it, the dialog only asks for a confirmation. */
  asks?: 'Reason' | 'Comment'
  call: (comment: string | undefined) => Promise<ApiResult<unknown>>
  onDone: (answer: { status: number; headers: Headers }) => void
  onClose: () => void
}

export function CommentDialog({
  title,
  description,
  verb,
  asks,
  call,
  onDone,
  onClose,
}: CommentDialogProps): ReactNode {
  const input = useRef<HTMLTextAreaElement>(null)
  const [missing, setMissing] = useState(false)
  const [busy, setBusy] = useState(false)
  const [error, setError] = useState<string>()

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault()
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
    onDone(result)
  }

  return (
    <Dialog open onOpenChange={() => busy || onClose()} title={title} description={description}>
      <form onSubmit={submit} className="space-y-4">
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
        {error && <Alert tone="danger">{error}</Alert>}
        <DialogActions>
          <Button disabled={busy} onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" variant="primary" loading={busy}>
            {verb}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  )
}
