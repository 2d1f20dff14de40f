import { ArrowLeft } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import { CompanionChoice } from '@/components/mirror/companions'
import { CheckMessages } from '@/components/requests/check-messages'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { DiffTable } from '@/components/ui/diff-table'
import { CommentField } from '@/components/ui/field'
import { Checkbox } from '@/components/ui/input'
import { Panel } from '@/components/ui/panel'
import { ValidationWait } from '@/components/ui/validation-wait'
import { companionsOf } from '@/lib/domain/catalog/mirror/companions'
import { valueAt, type RunState } from '@/lib/domain/connector/config'
import { sameMarks } from '@/lib/domain/secrets/marks'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { useFormScope } from './form-scope'
import type { Review, Saving } from './use-save'

interface ReviewStepProps {
  review: Review
  flow: Saving
  comment: string
  onComment: (comment: string) => void
  /** The labels of the ticked companions, which outlast a change of name. */
  companions: string[]
  onCompanions: (labels: string[]) => void
}

const SAVING: Record<RunState, string> = {
  running: 'Saving restarts the connector with this config.',
  paused: 'The connector stays paused, and moves records with this config once it is resumed.',
  stopped: 'The connector stays stopped, and starts with this config once it is resumed.',
}

function arrive(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true })
  if (element) scrollTo(0, 0)
}

export function ReviewStep({ review, flow, comment, onComment, companions, onCompanions }: ReviewStepProps): ReactNode {
  const saving = flow.phase !== 'idle'
  const { name, body, changes, warnings, checkedByConnect, needsReview, idle } = review
  const { cluster, editing } = useFormScope()
  const { stored } = editing
  const exists = Boolean(stored?.revision)
  const offered = useMemo(() => (exists ? [] : companionsOf(name, body.config)), [exists, name, body])
  const chosen = offered.filter(({ label }) => companions.includes(label))
  const create = chosen.length > 0 ? `Create ${chosen.length + 1} connectors` : 'Create connector'
  const team =
    body.team === undefined ? '' : body.team ? ` It will belong to ${body.team}.` : ' It will belong to no team.'
  const marks = sameMarks(stored?.markedSecret, body.markedSecret)
    ? ''
    : ` Marked as secret: ${body.markedSecret.join(', ') || 'no key'}.`
  const exposed = stored ? body.markedSecret.filter((key) => (valueAt(stored.config, key) || HIDDEN) !== HIDDEN) : []
  const effect = needsReview
    ? `This change waits for review. Nothing changes on ${cluster} until it is approved.`
    : !exists
      ? `This creates ${name} on ${cluster}${body.state ? `, ${body.state}` : ''}.`
      : changes.length > 0
        ? SAVING[idle ?? 'running']
        : ''
  const earlier =
    needsReview && stored?.request?.comment
      ? ` If you leave this empty, "${stored.request.comment}" stays only if each key that the request changed keeps the value that it asked for.`
      : ''
  return (
    <div ref={arrive} tabIndex={-1} className="space-y-4 outline-none">
      {changes.length > 0 && !checkedByConnect && (
        <Alert tone="warning" title="Kafka Connect has not checked this config">
          {needsReview
            ? 'It is asked when the request is approved.'
            : 'It does not answer. You can save, and the change is applied when it returns.'}
        </Alert>
      )}
      {exposed.length > 0 && (
        <Alert tone="warning" title="Rotate what was readable">
          <p className="wrap-anywhere">
            Anyone signed in could read the value of {exposed.join(', ')}. Hiding it does not undo that, so replace any
            credential there with a new one.
          </p>
        </Alert>
      )}
      <CheckMessages tone="warning" title="Worth a second look" findings={warnings} />
      <Panel flush title={exists ? 'Review the changes' : 'Review the config'} description={effect + team + marks}>
        <DiffTable changes={changes} afterLabel={exists ? 'After' : 'Value'} empty="The config has not changed." />
      </Panel>
      {offered.map((companion) => (
        <CompanionChoice
          key={companion.name}
          companion={companion}
          cluster={cluster}
          team={body.team}
          chosen={chosen.includes(companion)}
          disabled={saving}
          onChange={(on) =>
            onCompanions(
              on ? [...companions, companion.label] : companions.filter((label) => label !== companion.label),
            )
          }
        />
      ))}
      {!exists && (
        <label className="flex w-fit items-start gap-2.5">
          <Checkbox
            className="mt-0.5"
            checked={body.state === 'stopped'}
            disabled={saving}
            onChange={({ target }) => flow.startAs(target.checked ? 'stopped' : 'running')}
          />
          <span>
            <span className="font-medium">Create it stopped</span>
            <span className="block text-[13px] text-muted">No records move until someone resumes it.</span>
          </span>
        </label>
      )}
      {(changes.length > 0 || body.team !== undefined || marks) && (
        <CommentField
          value={comment}
          onChange={onComment}
          help={`Why you made this change. It is kept in the history, so leave secrets out.${earlier}`}
        />
      )}
      {saving && <ValidationWait />}
      <div className="flex justify-between gap-2">
        <Button onClick={flow.closeReview} disabled={saving}>
          <ArrowLeft aria-hidden /> Back to the form
        </Button>
        <Button variant="primary" loading={saving} onClick={() => flow.save(chosen, comment.trim() || undefined)}>
          {needsReview ? 'Request review' : exists ? 'Save changes' : create}
        </Button>
      </div>
    </div>
  )
}
