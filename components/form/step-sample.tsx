import { useSyncExternalStore, type ReactNode } from 'react'
import { VisibleText } from '@/components/records/visible-text'
import { StepOutput } from '@/components/trial/step-output'
import type { Trial, TrialRecord, TrialStep } from '@/lib/contract/schemas/trial'
import { useFormScope } from './form-scope'

export interface StepSample {
  record: TrialRecord
  input: TrialStep
  output?: TrialStep
  /** Whether the trial ran this step. Otherwise `input` is what came out of the nearest step before it. */
  tried: boolean
  /** Of every record that went in. */
  fields: string[]
  keyFields: string[]
}

function sampleOf({ records, checks, withheld }: Trial, step: string, earlier: string[]): StepSample | undefined {
  const tried = checks.some(({ name }) => name === step)
  const inputOf = ({ steps }: TrialRecord): TrialStep | undefined =>
    steps.findLast((each, index) => index === 0 || earlier.includes(each.step))
  const isHere = ({ failedAt, droppedAt, steps }: TrialRecord): boolean =>
    tried ? [failedAt, droppedAt, ...steps.map((each) => each.step)].includes(step) : steps.length > 0
  const reached = withheld ? [] : records.filter((record) => isHere(record) && inputOf(record))
  const record =
    reached.find(({ failedAt }) => failedAt === step) ??
    reached.find(({ outcome }) => outcome === 'passed') ??
    reached[0]
  const all = (part: 'fields' | 'keyFields'): string[] => [...new Set(reached.flatMap((each) => inputOf(each)![part]))]
  return (
    record && {
      record,
      tried,
      input: inputOf(record)!,
      output: record.steps.find((each) => each.step === step),
      fields: all('fields'),
      keyFields: all('keyFields'),
    }
  )
}

/** What the last trial saw of a transform. `aliases` is the whole chain as it is now. */
export function useStepSample(alias: string, aliases: string[]): StepSample | undefined {
  const { checks } = useFormScope()
  const read = (): Trial | undefined => checks.get().trial
  const trial = useSyncExternalStore(checks.subscribe, read, read)
  const earlier = aliases.slice(0, aliases.indexOf(alias)).map((each) => `transforms.${each}`)
  return trial && sampleOf(trial, `transforms.${alias}`, earlier)
}

export function StepSampleView({ sample: { record, input, output, tried } }: { sample: StepSample }): ReactNode {
  return (
    <div className="grid gap-3 rounded-b-lg border-t bg-canvas p-3 md:grid-cols-2">
      <StepOutput label="Going in, in the last trial" step={input} before={input} />
      {output && <StepOutput label="Coming out" step={output} before={input} />}
      {!output && (
        <div className="min-w-0 space-y-1 text-[13px] wrap-anywhere">
          <p className="font-medium">{!tried ? 'Not tried yet' : record.failedAt ? 'It fails' : 'It is dropped'}</p>
          {tried && record.message && (
            <code className="text-xs text-danger">
              <VisibleText text={record.message} />
            </code>
          )}
        </div>
      )}
    </div>
  )
}
