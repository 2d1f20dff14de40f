'use client'

import { useRouter } from 'next/navigation'
import { useState, type FormEvent, type ReactNode } from 'react'
import { landingPath, type SaveAnswer } from '@/components/requests/landing-path'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { DialogActions } from '@/components/ui/dialog'
import { DiffTable } from '@/components/ui/diff-table'
import { CommentField, Field } from '@/components/ui/field'
import { Checkbox } from '@/components/ui/input'
import { SecretInput } from '@/components/ui/secret-input'
import { Skeleton } from '@/components/ui/skeleton'
import { useApi, useCall } from '@/components/ui/use-api'
import { ValidationWait } from '@/components/ui/validation-wait'
import { dryRunOf } from '@/lib/contract/client'
import { historyRoutes } from '@/lib/contract/routes/history'
import type { SecretSource } from '@/lib/contract/schemas/history'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'

interface RestoreFormProps {
  params: ConnectorKey
  /** The revision to roll back to, and the one to replace. Without them, it restores a deleted connector. */
  revisions?: { wanted: string; current: string }
  onClose: () => void
}

/** Shows what bringing a revision back would change, and asks for the secrets that cannot be kept. */
export function RestoreForm({ params, revisions, onClose }: RestoreFormProps): ReactNode {
  const router = useRouter()
  const [secrets, setSecrets] = useState<SecretSource>('current')
  const [typed, setTyped] = useState<Config>({})
  const [entered, setEntered] = useState<Config>({})
  const [comment, setComment] = useState('')
  const [secretKeys, setSecretKeys] = useState<string[]>([])
  const rollback = revisions && { revision: revisions.wanted, secrets }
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

  function save() {
    const body = { entered, comment: comment || undefined }
    return rollback
      ? callApi(historyRoutes.rollBack, { params, body: { ...body, ...rollback }, ifMatch: revisions.current })
      : callApi(historyRoutes.restoreDeleted, { params, body })
  }
  const {
    mutate,
    reset,
    isPending: busy,
    error: failure,
  } = useCall<SaveAnswer & { ok: true }>(save, (saved) => router.push(landingPath(saved, params)))

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault()
    if (failure) reset()
    if (unchecked) return setEntered(filled)
    const missing = event.currentTarget.querySelector<HTMLElement>('[aria-invalid]')
    if (missing) missing.focus()
    else mutate()
  }

  return (
    <form onSubmit={submit} className="space-y-4">
      {rollback && secretKeys.length > 0 && (
        <label className="flex items-center gap-2">
          <Checkbox
            checked={secrets === 'revision'}
            onChange={({ target }) => setSecrets(target.checked ? 'revision' : 'current')}
          />
          Use the secrets of that revision, not today&apos;s
        </label>
      )}
      {checking && <Skeleton className="h-20 w-full" />}
      {!checking && check.error && <Alert tone="danger">{check.error.detail}</Alert>}
      {unchanged && <Alert>The connector has this config already.</Alert>}
      {preview && preview.changes.length > 0 && (
        <DiffTable framed changes={preview.changes} beforeLabel="Today" afterLabel="Afterwards" />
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
      <CommentField value={comment} onChange={setComment} />
      {failure && <Alert tone="danger">{failure.detail}</Alert>}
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
          {unchecked
            ? 'Check secrets'
            : preview?.needsReview
              ? 'Submit for review'
              : rollback
                ? 'Roll back'
                : 'Restore connector'}
        </Button>
      </DialogActions>
    </form>
  )
}
