'use client'

import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import type { ApiResult } from '@/components/ui/call-api'
import { Field } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { useCall } from '@/components/ui/use-api'
import { counted } from '@/lib/base/text'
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
export function BulkDialog({ connectors, count, call, children, onDone, ...dialog }: BulkDialogProps): ReactNode {
  const router = useRouter()
  const [results, setResults] = useState<BulkResult[]>([])
  const { mutate, isPending, error } = useCall(call, ({ data: { items } }) => {
    router.refresh()
    setResults(items)
    if (items.some(({ message }) => message !== null)) return
    dialog.onClose()
    onDone?.()
  })
  const failed = results.filter(({ message }) => message !== null)
  const only = Array.isArray(connectors) && count === 1 ? connectors[0]!.name : undefined

  function submit(form: HTMLFormElement): void {
    mutate(Object.fromEntries([...new FormData(form)].flatMap(([key, value]) => (value ? [[key, String(value)]] : []))))
  }

  return (
    <FormDialog
      {...dialog}
      busy={isPending}
      error={error?.detail}
      cancel={failed.length > 0 ? 'Done' : 'Cancel'}
      onSubmit={submit}
      title={`${dialog.verb} ${only ?? counted(count, 'connector')}?`}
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
