import { useState, type FormEvent, type ReactNode } from 'react'
import { CheckMessages } from '@/components/requests/check-messages'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { DialogActions } from '@/components/ui/dialog'
import { DiffTable } from '@/components/ui/diff-table'
import { CommentField } from '@/components/ui/field'
import { Panel } from '@/components/ui/panel'
import { Skeleton } from '@/components/ui/skeleton'
import { ValidationWait } from '@/components/ui/validation-wait'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { ChoiceRow } from './choice-row'
import { LoginChoice } from './login-choice'
import { usePromotion } from './use-promotion'

export function PromoteForm(props: { source: ConnectorKey; to: string; onClose: () => void }): ReactNode {
  const { source, to, onClose } = props
  const { adjustments, adjust, preview, fresh, busy, failure, check, promote } = usePromotion(source, to)
  const [comment, setComment] = useState('')
  const { choices = [], errors = [], warnings = [], changes = [], needsReview } = preview ?? {}
  const exists = Boolean(preview?.targetRevision)
  const ready = fresh && errors.length === 0
  const logins = [...new Set(choices.flatMap(({ login }) => login ?? []))]
  const errorOf = (key: string): string | undefined =>
    fresh ? errors.find((error) => error.key === key)?.message : undefined

  function submit(event: FormEvent): void {
    event.preventDefault()
    void (ready ? promote(comment.trim() || undefined) : check())
  }

  return (
    <form onSubmit={submit} className="space-y-4">
      {!preview && !failure && <Skeleton className="h-40" />}
      {choices.length > 0 && (
        <Panel title={`What stays particular to ${to}`}>
          <div className="space-y-4">
            {logins.map((id) => (
              <LoginChoice
                key={id}
                {...{ id, to, errorOf, adjustments }}
                from={source.cluster}
                choices={choices.filter(({ login }) => login === id)}
                onAdjust={adjust}
              />
            ))}
            {choices
              .filter(({ login }) => !login)
              .map((choice) => (
                <ChoiceRow
                  key={choice.key}
                  {...{ choice, to, exists, adjustments }}
                  error={errorOf(choice.key)}
                  onAdjust={adjust}
                />
              ))}
          </div>
        </Panel>
      )}
      {fresh && (
        <CheckMessages
          tone="danger"
          title={`${to} refuses this config`}
          findings={errors.filter(({ key }) => !choices.some((choice) => choice.key === key))}
        />
      )}
      {ready && (
        <>
          <CheckMessages tone="warning" title="Worth a second look" findings={warnings} />
          <Panel flush title={exists ? `Changes on ${to}` : `New on ${to}`}>
            <DiffTable
              changes={changes}
              afterLabel={exists ? 'After' : 'Value'}
              empty={`${to} has this config already.`}
            />
          </Panel>
          {needsReview && <Alert>This change waits for review. Nothing changes on {to} until it is approved.</Alert>}
          <CommentField value={comment} onChange={setComment} />
        </>
      )}
      {failure && <Alert tone="danger">{failure}</Alert>}
      {busy && <ValidationWait />}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          type="submit"
          variant="primary"
          loading={busy}
          disabledReason={ready && changes.length === 0 ? 'There is nothing to change.' : null}
        >
          {!ready ? 'Preview' : needsReview ? 'Request review' : `Promote to ${to}`}
        </Button>
      </DialogActions>
    </form>
  )
}
