import { useEffect, useRef, useState, type ReactNode } from 'react'
import { useLeaveWarning } from '@/components/form/use-leave-warning'
import { Alert } from '@/components/ui/alert'
import { Button, LinkButton } from '@/components/ui/button'
import { Input } from '@/components/ui/input'
import { Card } from '@/components/ui/panel'
import { ValidationWait } from '@/components/ui/validation-wait'
import { withQuery } from '@/lib/contract/paths'
import { Messages } from './messages'
import { PreviewList } from './preview-list'
import { countOf, willSave, type ImportOutcome } from './rows'
import type { Import, ImportActions } from './use-import'

export function Preview({ current, actions }: { current: Import; actions: ImportActions }): ReactNode {
  const { rows, phase, target, warnings, failures, error } = current
  const [comment, setComment] = useState('')
  const heading = useRef<HTMLHeadingElement>(null)
  const saved = phase === 'saved'
  const count = (wanted: ImportOutcome): number => rows.filter(({ outcome }) => outcome === wanted).length
  const [savable, refused, unchecked] = [rows.filter(willSave).length, count('refused'), count('unchecked')]
  const requested = count('requested')
  useLeaveWarning(!saved && savable > 0)
  useEffect(() => heading.current?.focus(), [saved])

  const checkAgain = <Button onClick={actions.checkAgain}>Check again</Button>
  const obstacle =
    unchecked > 0 ? 'Not all have been checked.' : savable === 0 ? 'Nothing here is new or changed.' : null

  return (
    <div className="space-y-4">
      <div>
        <h2 ref={heading} tabIndex={-1} className="scroll-mt-48 text-base font-semibold outline-none">
          {saved ? `Saved ${countOf(savable - requested)} to ${target.cluster}` : `Preview for ${target.cluster}`}
        </h2>
        <p aria-live="polite" className="text-[13px] text-muted tabular-nums">
          {phase === 'checking'
            ? `Checked ${(rows.length - unchecked).toLocaleString('en')} of ${countOf(rows.length)}…`
            : saved
              ? 'The registry shows each one as Kafka Connect takes it up.'
              : `New connectors go to ${target.team ?? 'no team'}.`}
          {requested > 0 && ` ${countOf(requested)} ${requested === 1 ? 'waits' : 'wait'} for review.`}
          {refused > 0 && ` ${countOf(refused)} refused and left out.`}
        </p>
      </div>
      {error && (
        <Alert tone="danger" title={error} action={checkAgain}>
          Checking again shows how things stand.
        </Alert>
      )}
      {failures.length > 0 && (
        <Alert tone="danger" title="Left out, since it could not be read">
          <Messages messages={failures} />
        </Alert>
      )}
      {warnings.length > 0 && (
        <Alert tone="warning">
          <Messages messages={warnings} />
        </Alert>
      )}
      {/* The margin makes the browser scroll a focused control clear of the bar below. */}
      <div className="space-y-4 **:scroll-mb-40">
        <PreviewList key={String(saved)} current={current} actions={actions} />
      </div>
      <Card className="sticky bottom-4 flex flex-wrap items-center gap-2 p-3 shadow-lg">
        <Button disabled={phase === 'saving'} onClick={actions.cancel} className="mr-auto">
          Back
        </Button>
        {saved ? (
          <>
            {refused + count('unknown') > 0 && checkAgain}
            {requested > 0 && <LinkButton href="/requests?mine=true">Go to the requests</LinkButton>}
            <LinkButton href={withQuery('/registry', '', { cluster: target.cluster })} variant="primary">
              Go to the registry
            </LinkButton>
          </>
        ) : (
          <>
            <Input
              aria-label="Comment"
              placeholder="Comment (optional)"
              maxLength={2000}
              className="max-sm:order-first sm:w-80"
              value={comment}
              onChange={(event) => setComment(event.target.value)}
            />
            <Button
              variant="primary"
              loading={phase !== 'preview'}
              disabledReason={phase === 'preview' ? obstacle : null}
              onClick={() => actions.save(comment)}
            >
              Save {countOf(savable)}
            </Button>
            {phase !== 'preview' && <ValidationWait className="w-full" />}
          </>
        )}
      </Card>
    </div>
  )
}
