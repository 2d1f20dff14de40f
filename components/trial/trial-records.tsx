import type { ReactNode } from 'react'
import { CodeBlock } from '@/components/records/code-block'
import { VisibleText } from '@/components/records/visible-text'
import { Badge } from '@/components/ui/badge'
import { Disclosure } from '@/components/ui/disclosure'
import type { Trial, TrialRecord } from '@/lib/contract/schemas/trial'
import { stepLabel } from './step-label'
import { StepOutput } from './step-output'

const OUTCOMES = {
  passed: { word: 'Passed', tone: 'success' },
  dropped: { word: 'Dropped', tone: 'neutral' },
  failed: { word: 'Failed', tone: 'danger' },
} as const

function Steps({ record, withheld }: { record: TrialRecord; withheld: boolean }): ReactNode {
  const { steps, value, failedAt, droppedAt, message, output } = record
  return (
    <div className="space-y-3 border-t bg-canvas p-4 text-[13px] wrap-anywhere sm:px-9">
      {steps.length === 0 && value !== null && (
        <CodeBlock className="max-h-40">
          <VisibleText text={value} />
        </CodeBlock>
      )}
      {!withheld &&
        steps.map((step, index) => (
          <StepOutput
            key={step.step}
            label={index === 0 ? 'Going in' : `After ${stepLabel(step.step).replace('T', 't')}`}
            step={step}
            before={steps[index - 1]}
          />
        ))}
      {steps[0]?.step === 'source' && output !== null && output !== steps.at(-1)!.value && (
        <StepOutput label="As it would be written" step={{ ...steps.at(-1)!, value: output }} before={steps.at(-1)} />
      )}
      {droppedAt && <p className="font-medium">{stepLabel(droppedAt)} drops it.</p>}
      {failedAt && (
        <p>
          <span className="mr-1 font-medium">{stepLabel(failedAt)} fails.</span>{' '}
          <code className="text-xs text-danger">
            <VisibleText text={message ?? ''} />
          </code>
        </p>
      )}
      {withheld && !droppedAt && !failedAt && <p className="text-muted">It passes every step.</p>}
    </div>
  )
}

function placeOf({ topic, partition, offset, steps }: TrialRecord): string {
  if (partition !== null) return `Partition ${partition}, offset ${offset}`
  return steps[0]?.step === 'source' && topic ? `To ${topic}` : `Record ${offset + 1}`
}

/** What came out of a record that passed, and what went in of any other. */
function summaryOf({ outcome, output, value }: TrialRecord, withheld: boolean): string {
  if (withheld) return ''
  return outcome === 'passed' ? (output ?? 'null') : (value ?? '')
}

/** The first record that failed is open, or else the first of all. */
export function TrialRecords({ records, withheld }: Pick<Trial, 'records' | 'withheld'>): ReactNode {
  const open = Math.max(
    0,
    records.findIndex(({ outcome }) => outcome === 'failed'),
  )
  return (
    <ol aria-label="Tried records" className="max-h-[36rem] divide-y overflow-y-auto border-t">
      {records.map((record, index) => {
        const { word, tone } = OUTCOMES[record.outcome]
        return (
          <li key={`${index} ${index === open}`}>
            <Disclosure
              startOpen={index === open}
              className="px-3 py-2.5 -outline-offset-2 hover:bg-subtle sm:px-4"
              summary={
                <span className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-5 gap-y-0.5 text-[13px] leading-5 tabular-nums">
                  <span className="wrap-anywhere text-muted md:min-w-40">{placeOf(record)}</span>{' '}
                  <span className="min-w-0 flex-1 basis-40 truncate font-mono text-xs">
                    <VisibleText text={summaryOf(record, withheld !== null).slice(0, 200)} />
                  </span>{' '}
                  <Badge tone={tone} className="-my-px">
                    {word}
                  </Badge>
                </span>
              }
            >
              <Steps record={record} withheld={withheld !== null} />
            </Disclosure>
          </li>
        )
      })}
    </ol>
  )
}
