'use client'

import { useState, type FormEvent, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { DialogActions } from '@/components/ui/dialog'
import { DiffTable } from '@/components/ui/diff-table'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { SecretInput } from '@/components/ui/secret-input'
import { Skeleton } from '@/components/ui/skeleton'
import { ValidationWait } from '@/components/ui/validation-wait'
import type { Config } from '@/lib/domain/connector/config'
import { useRevival } from './use-revival'

interface RevivalFormProps {
  path: string
  body: object
  ifMatch?: string | null
  verb: string
  /** Shown above the diff, once it is known that the revision has secrets. */
  secretChoice?: ReactNode
  /** `request` is the id of the change request, if the change has to wait for review. */
  onDone: (request?: string) => void
  onClose: () => void
}

/** Shows what bringing a revision back would change, and asks for the secrets that cannot be kept. */
export function RevivalForm({ path, body, ifMatch, verb, secretChoice, onDone, onClose }: RevivalFormProps): ReactNode {
  const [typed, setTyped] = useState<Config>({})
  const [entered, setEntered] = useState<Config>({})
  const [comment, setComment] = useState('')
  const [secretKeys, setSecretKeys] = useState<string[]>([])
  const [busy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string>()
  const result = useRevival(path, { ...body, entered })
  const preview = result?.ok ? result.data : undefined
  if (preview && preview.secretKeys.length !== secretKeys.length) setSecretKeys(preview.secretKeys)

  const errors = preview?.errors ?? []
  const errorOf = (key: string): string | undefined => errors.find((error) => error.key === key)?.message
  const asked = secretKeys.filter((key) => errorOf(key) || Object.hasOwn(typed, key))
  const filled = Object.fromEntries(Object.entries(typed).filter(([, value]) => value !== ''))
  // What is saved is always what the diff on screen was made from.
  const unchecked = JSON.stringify(filled) !== JSON.stringify(entered)
  const unchanged = preview?.changes.length === 0 && errors.length === 0

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault()
    setFailure(undefined)
    if (unchecked) return setEntered(filled)
    const missing = event.currentTarget.querySelector<HTMLElement>('[aria-invalid]')
    if (missing) return missing.focus()
    setBusy(true)
    const saved = await callApi(path, {
      method: 'POST',
      ifMatch,
      body: { ...body, entered, comment: comment || undefined },
    })
    setBusy(false)
    if (!saved.ok) return setFailure(saved.problem.detail)
    onDone(saved.status === 202 ? saved.headers.get('Location')?.split('/').pop() : undefined)
  }

  return (
    <form onSubmit={submit} className="space-y-4">
      {secretKeys.length > 0 && secretChoice}
      {!result && <Skeleton className="h-20 w-full" />}
      {result && !result.ok && <Alert tone="danger">{result.problem.detail}</Alert>}
      {unchanged && <Alert>The connector has this config already.</Alert>}
      {preview && preview.changes.length > 0 && (
        <div className="overflow-hidden rounded-lg border">
          <DiffTable changes={preview.changes} beforeLabel="Today" afterLabel="Afterwards" />
        </div>
      )}
      {[...errors.filter(({ key }) => !secretKeys.includes(key)), ...(preview?.warnings ?? [])].map((finding) => (
        <Alert
          key={finding.key + finding.message}
          tone={errors.includes(finding) ? 'danger' : 'warning'}
          title={finding.key}
        >
          {finding.message}
        </Alert>
      ))}
      {asked.map((key) => (
        <Field key={key} label={<code>{key}</code>} error={typed[key] && unchecked ? undefined : errorOf(key)}>
          {(control) => (
            <SecretInput
              {...control}
              value={typed[key] ?? ''}
              onChange={(text) => setTyped({ ...typed, [key]: text })}
            />
          )}
        </Field>
      ))}
      <Field label="Comment" optional>
        {(control) => (
          <Input {...control} maxLength={2000} value={comment} onChange={({ target }) => setComment(target.value)} />
        )}
      </Field>
      {failure && <Alert tone="danger">{failure}</Alert>}
      {(busy || !result) && <ValidationWait />}
      <DialogActions>
        <Button disabled={busy} onClick={onClose}>
          Cancel
        </Button>
        <Button
          type="submit"
          variant="primary"
          loading={busy || !result}
          disabled={!unchecked && (!preview || unchanged)}
        >
          {unchecked ? 'Check secrets' : preview?.needsReview ? 'Submit for review' : verb}
        </Button>
      </DialogActions>
    </form>
  )
}
