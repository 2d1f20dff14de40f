import { useState, type FormEvent, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { CommentField } from '@/components/ui/field'
import { Skeleton } from '@/components/ui/skeleton'
import type { Tone } from '@/components/ui/tone'
import type { BulkAction } from '@/lib/contract/schemas/actions'
import type { BulkResult } from '@/lib/contract/schemas/adoption'
import type { Selection } from '@/lib/contract/schemas/selection'
import { useBulkAction } from './use-bulk-action'

const APPLIED = 'The registry shows each one’s health as Kafka Connect follows.'

export const ACTION_WORDS: Record<BulkAction, { verb: string; done: string; effect: string }> = {
  pause: { verb: 'Pause', done: 'Saved', effect: `Tasks stay up, and move no records. ${APPLIED}` },
  resume: { verb: 'Resume', done: 'Saved', effect: `This also lifts a pause made directly in Connect. ${APPLIED}` },
  stop: { verb: 'Stop', done: 'Saved', effect: `Tasks shut down. Configs and offsets stay. ${APPLIED}` },
  restart: { verb: 'Restart', done: 'Accepted', effect: 'Each connector restarts with all its tasks.' },
  'restart-failed': { verb: 'Restart failed', done: 'Accepted', effect: 'Only failed connectors and tasks restart.' },
}

const TONES: Record<BulkResult['outcome'], Tone> = {
  refused: 'danger',
  unknown: 'warning',
  ready: 'neutral',
  done: 'success',
  unchanged: 'neutral',
}
const trouble = ({ outcome }: BulkResult): number => Number(outcome === 'refused' || outcome === 'unknown')

export interface Asked {
  action: BulkAction
  connectors: Selection
}

export function ActionDialog({ action, connectors, onClose }: Asked & { onClose: () => void }): ReactNode {
  const { results, phase, error, run, halt } = useBulkAction(action, connectors)
  const [comment, setComment] = useState('')
  const { verb, done, effect } = ACTION_WORDS[action]
  const ready = { asking: 'Ready', running: 'Waiting', over: 'Not sent' }[phase]
  const words = { done, ready, unchanged: 'Unchanged', refused: 'Refused', unknown: 'Unknown' }
  const all = results ?? []
  const count = (wanted: string): number => all.filter(({ outcome }) => outcome === wanted).length
  const summary = Object.entries(words).flatMap(([outcome, word]) =>
    count(outcome) ? `${count(outcome)} ${word.toLowerCase()}` : [],
  )

  function submit(event: FormEvent): void {
    event.preventDefault()
    if (phase === 'asking' && count('ready') > 0) void run(comment.trim() || undefined)
  }

  return (
    <Dialog
      wide
      onClose={() => phase === 'running' || onClose()}
      title={`${verb}: ${results ? all.length.toLocaleString('en') : 'the'} selected`}
      description={effect}
    >
      <form onSubmit={submit} className="space-y-4">
        {error ? <Alert tone="danger">{error}</Alert> : !results && <Skeleton className="h-24" />}
        <p role="status" className="font-medium tabular-nums">
          {summary.join(', ')}
        </p>
        {phase === 'running' && (
          <progress
            aria-label="Progress"
            className="block h-2 w-full accent-accent"
            max={all.length}
            value={all.length - count('ready')}
          />
        )}
        {results && (
          <ul aria-label="Results" tabIndex={0} className="max-h-72 divide-y overflow-y-auto rounded-lg border">
            {all
              .toSorted((a, b) => trouble(b) - trouble(a))
              .map(({ cluster, name, outcome, message }) => (
                <li key={`${cluster}/${name}`} className="flex items-start justify-between gap-3 px-3 py-2">
                  <div className="min-w-0 wrap-anywhere">
                    <span className="font-medium">{name}</span>{' '}
                    <span className="text-[13px] text-muted">{cluster}</span>
                    {message && <p className="text-[13px] text-muted">{message}</p>}
                  </div>
                  <Badge tone={TONES[outcome]}>{words[outcome]}</Badge>
                </li>
              ))}
          </ul>
        )}
        {phase === 'asking' && <CommentField value={comment} onChange={setComment} />}
        <DialogActions>
          <Button onClick={phase === 'running' ? halt : onClose}>
            {{ asking: 'Cancel', running: 'Skip the rest', over: 'Done' }[phase]}
          </Button>
          {phase !== 'over' && (
            <Button type="submit" variant="primary" loading={phase === 'running'} disabled={count('ready') === 0}>
              {verb}
            </Button>
          )}
        </DialogActions>
      </form>
    </Dialog>
  )
}
