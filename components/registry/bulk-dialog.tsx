'use client'

import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import type { ApiResult } from '@/components/ui/call-api'
import { Field } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import type { BulkResult } from '@/lib/contract/schemas/adoption'
import type { Selection } from '@/lib/contract/schemas/selection'

export interface BulkProps {
  connectors: Selection
  count: number
  onClose: () => void
  onDone?: () => void
}

interface BulkDialogProps extends BulkProps {
  verb: string
  description: string
  /** Gets the filled controls by name: `comment`, and those among the children. */
  call: (fields: Partial<Record<string, string>>) => Promise<ApiResult<{ items: BulkResult[] }>>
  children?: ReactNode
}

const SHOWN = 20

function failureTitle(results: BulkResult[]): string {
  const failed = results.filter(({ message }) => message !== null)
  const unknown = failed.filter(({ outcome }) => outcome === 'unknown').length
  const refused = failed.length - unknown
  const parts = [
    refused > 0 && `${refused} of ${results.length} did not go through`,
    unknown > 0 && `${unknown} of ${results.length} ${unknown === 1 ? 'was' : 'were'} not confirmed`,
  ]
  return parts.filter(Boolean).join(', and ')
}

/** Closes when all went well, and otherwise says which connectors did not change. */
export function BulkDialog({
  connectors,
  count,
  verb,
  description,
  call,
  children,
  onClose,
  onDone,
}: BulkDialogProps): ReactNode {
  const router = useRouter()
  const [busy, setBusy] = useState(false)
  const [error, setError] = useState<string>()
  const [results, setResults] = useState<BulkResult[]>([])
  const failed = results.filter(({ message }) => message !== null)
  const only = Array.isArray(connectors) && count === 1 ? connectors[0]!.name : undefined

  async function submit(form: HTMLFormElement): Promise<void> {
    const fields = Object.fromEntries(
      [...new FormData(form)].flatMap(([key, value]) => (value ? [[key, String(value)]] : [])),
    )
    setBusy(true)
    const answer = await call(fields)
    setBusy(false)
    setError(answer.ok ? undefined : answer.problem.detail)
    if (!answer.ok) return
    router.refresh()
    setResults(answer.data.items)
    if (answer.data.items.some(({ message }) => message !== null)) return
    onClose()
    onDone?.()
  }

  return (
    <FormDialog
      {...{ description, verb, busy, error, onClose }}
      cancel={failed.length > 0 ? 'Done' : 'Cancel'}
      onSubmit={submit}
      title={`${verb} ${only ?? `${count.toLocaleString('en')} ${count === 1 ? 'connector' : 'connectors'}`}?`}
    >
      {children}
      <Field label="Comment" optional>
        {(control) => <Input {...control} name="comment" maxLength={2000} />}
      </Field>
      {failed.length > 0 && (
        <Alert tone="danger" title={failureTitle(results)}>
          <ul>
            {failed.slice(0, SHOWN).map(({ cluster, name, message }) => (
              <li key={`${cluster}/${name}`}>
                <span className="font-medium">{name}</span>: {message}
              </li>
            ))}
            {failed.length > SHOWN && <li>And {failed.length - SHOWN} more.</li>}
          </ul>
        </Alert>
      )}
    </FormDialog>
  )
}
