import { FlaskConical } from 'lucide-react'
import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Disclosure } from '@/components/ui/disclosure'
import { Field } from '@/components/ui/field'
import { Textarea } from '@/components/ui/input'
import { Panel } from '@/components/ui/panel'
import { counted } from '@/lib/base/text'
import { TRIAL_RECORDS, TRIAL_SECONDS, type Trial } from '@/lib/contract/schemas/trial'
import { TrialChecks } from './trial-checks'
import { TrialRecords } from './trial-records'
import type { Trying } from './use-trial'

const PURPOSES = {
  sink: 'Runs the converters and transforms on real records. Nothing reaches the other system.',
  source: 'Shows the first records and where they would land. Nothing is written to your topics.',
}

function summaryOf({ checks, records }: Trial): string {
  const failures = checks.filter(({ result }) => result === 'failed').length
  const tried = records.length > 0 ? `, on ${counted(records.length, 'record')}` : ''
  return failures > 0 ? `${counted(failures, 'check')} failed${tried}.` : `No check failed${tried}.`
}

interface TrialPanelProps {
  direction: 'source' | 'sink'
  trying: Trying
  onTry: () => void
  /** Why this plugin cannot be tried. */
  unsafe?: string
  /** Why this caller cannot try it. */
  refusal?: string | null
  /** The config is no longer the one that was tried. */
  outdated?: boolean
}

export function TrialPanel({ direction, trying, onTry, unsafe, refusal, outdated }: TrialPanelProps): ReactNode {
  const { running, trial, problem, pasted, setPasted, cancel } = trying
  const status = running
    ? `Running on Kafka Connect, for at most ${TRIAL_SECONDS} s…`
    : trial && (outdated ? 'The config has changed since this trial.' : summaryOf(trial))
  const remarks = [trial?.withheld && `Content is hidden. ${trial.withheld}`, ...(trial?.notes ?? [])].filter(Boolean)
  return (
    <Panel
      flush
      className="[&>div:first-child:has(+:empty)]:border-b-0"
      title="Trial"
      description={
        <span role="status">{status ?? (unsafe ? `It cannot be tried. ${unsafe}` : PURPOSES[direction])}</span>
      }
      actions={
        !unsafe && (
          <div className="flex shrink-0 flex-wrap justify-end gap-2 max-sm:flex-col-reverse">
            {running && (
              <Button variant="ghost" onClick={cancel}>
                Cancel the trial
              </Button>
            )}
            <Button loading={running} disabledReason={refusal} onClick={onTry}>
              <FlaskConical aria-hidden />
              Try it
            </Button>
          </div>
        )
      }
    >
      {problem && (
        <Alert tone="danger" title="It was not tried" className="m-4">
          {problem.detail}
        </Alert>
      )}
      {trial && (
        <div aria-busy={running} className={cn(running && 'grayscale')}>
          <TrialChecks checks={trial.checks} />
          {remarks.length > 0 && (
            <p className="px-4 pb-4 text-[13px] wrap-anywhere text-muted sm:px-5">{remarks.join(' ')}</p>
          )}
          {trial.records.length > 0 && <TrialRecords {...trial} />}
        </div>
      )}
      {direction === 'sink' && !unsafe && !refusal && (
        <div className={cn('px-4 py-3 sm:px-5', trial && 'border-t')}>
          <Disclosure
            summary={pasted.trim() ? 'It uses the records that you pasted' : 'Try it on records that you paste'}
          >
            <Field
              className="mt-2"
              label="Records"
              help={`One value on each line, up to ${TRIAL_RECORDS}. Empty, it takes the topics' own.`}
            >
              {(control) => (
                <Textarea
                  {...control}
                  className="font-mono"
                  value={pasted}
                  onChange={({ target }) => setPasted(target.value)}
                />
              )}
            </Field>
          </Disclosure>
        </div>
      )}
    </Panel>
  )
}
