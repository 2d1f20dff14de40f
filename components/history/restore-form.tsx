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
import { useApi } from '@/components/ui/use-api'
import { ValidationWait } from '@/components/ui/validation-wait'
import { dryRunOf } from '@/lib/contract/client'
import { historyRoutes } from '@/lib/contract/routes/history'
import type { SecretSource } from '@/lib/contract/schemas/history'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'

interface RestoreFormProps {
  params: ConnectorKey
  /** The revision to roll back to. Without one, it restores a deleted connector. */
  rollback?: { revision: string; secrets: SecretSource }
  ifMatch?: string | null
  verb: string
  /** Shown above the diff, once it is known that the revision has secrets. */
  secretChoice?: ReactNode
  /** `request` is the id of the change request, if the change has to wait for review. */
  onDone: (request?: string) => void
  onClose: () => void
}

/** Shows what bringing a revision back would change, and asks for the secrets that cannot be kept. */
export function RestoreForm({
  params,
  rollback,
  ifMatch,
  verb,
  secretChoice,
  onDone,
  onClose,
}: RestoreFormProps): ReactNode {
  const [typed, setTyped] = useState<Config>({})
  const [entered, setEntered] = useState<Config>({})
  const [comment, setComment] = useState('')
  const [secretKeys, setSecretKeys] = useState<string[]>([])
  const [busy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string>()
  const route = rollback ? historyRoutes.rollBack : historyRoutes.restoreDeleted
  const check = useApi(dryRunOf(route), { params, body: { ...rollback, entered, dryRun: true } })
  const checking = check.isFetching
  const preview = checking || check.error ? undefined : check.data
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
    const body = { entered, comment: comment || undefined }
    const saved = rollback
      ? await callApi(historyRoutes.rollBack, { params, body: { ...body, ...rollback }, ifMatch })
      : await callApi(historyRoutes.restoreDeleted, { params, body })
    setBusy(false)
    if (!saved.ok) return setFailure(saved.problem.detail)
    onDone(saved.status === 202 ? saved.data.id : undefined)
  }

  return (
    <form onSubmit={submit} className="space-y-4">
      {secretKeys.length > 0 && secretChoice}
      {checking && <Skeleton className="h-20 w-full" />}
      {!checking && check.error && <Alert tone="danger">{check.error.detail}</Alert>}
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
      {(busy || checking) && <ValidationWait />}
      <DialogActions>
        <Button disabled={busy} onClick={onClose}>
          Cancel
        </Button>
        <Button
          type="submit"
          variant="primary"
          loading={busy || checking}
          disabled={!unchecked && (!preview || unchanged)}
        >
          {unchecked ? 'Check secrets' : preview?.needsReview ? 'Submit for review' : verb}
        </Button>
      </DialogActions>
    </form>
  )
}
