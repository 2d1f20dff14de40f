'use client'

import { useRef, useState, type ReactNode } from 'react'
import type { ApiResult } from './call-api'
import { Field } from './field'
import { FormDialog } from './form-dialog'
import { Input } from './input'

interface ConfirmDialogProps {
  title: string
  description: string
  /** What has to be typed. */
  phrase: string
  verb: string
  call: () => Promise<ApiResult<unknown>>
  onDone?: () => void
  onClose: () => void
}

/** Guards a harmful call. It is open for as long as it is mounted. */
export function ConfirmDialog({
  title,
  description,
  phrase,
  verb,
  call,
  onDone,
  onClose,
}: ConfirmDialogProps): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  const [mismatch, setMismatch] = useState(false)
  const [busy, setBusy] = useState(false)
  const [error, setError] = useState<string>()

  async function submit(): Promise<void> {
    const matches = input.current?.value.trim() === phrase.trim()
    setMismatch(!matches)
    if (!matches) return input.current?.focus()
    setError(undefined)
    setBusy(true)
    const result = await call()
    setBusy(false)
    if (!result.ok) return setError(result.problem.detail)
    onClose()
    onDone?.()
  }

  return (
    <FormDialog danger {...{ title, description, verb, busy, error, onClose }} onSubmit={submit}>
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
