'use client'

import { useRouter } from 'next/navigation'
import { useRef, useState, type ReactNode } from 'react'
import type { ApiResult } from './call-api'
import { Field } from './field'
import { FormDialog, type FormDialogBasics } from './form-dialog'
import { Input } from './input'
import { useCall } from './use-api'

interface ConfirmDialogProps extends FormDialogBasics {
  /** What has to be typed. */
  phrase: string
  call: () => Promise<ApiResult<unknown>>
  /** By default, the page is refreshed. */
  onDone?: () => void
}

/** Guards a harmful call. */
export function ConfirmDialog({ phrase, call, onDone, ...dialog }: ConfirmDialogProps): ReactNode {
  const router = useRouter()
  const input = useRef<HTMLInputElement>(null)
  const [mismatch, setMismatch] = useState(false)
  const { mutate, isPending, error } = useCall(call, () => {
    dialog.onClose()
    if (onDone) onDone()
    else router.refresh()
  })

  function submit(): void {
    const matches = input.current?.value.trim() === phrase.trim()
    setMismatch(!matches)
    if (matches) mutate()
    else input.current?.focus()
  }

  return (
    <FormDialog danger {...dialog} busy={isPending} error={error?.detail} onSubmit={submit}>
      <Field
        label={
          <>
            Type <code className="rounded bg-subtle px-1 py-0.5 text-[13px] wrap-anywhere">{phrase}</code> to confirm
          </>
        }
        error={mismatch ? 'That does not match.' : undefined}
      >
        {(control) => <Input {...control} ref={input} autoCapitalize="off" onChange={() => setMismatch(false)} />}
      </Field>
    </FormDialog>
  )
}
