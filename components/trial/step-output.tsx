import type { ReactNode } from 'react'
import { CodeBlock } from '@/components/records/code-block'
import { VisibleText } from '@/components/records/visible-text'
import type { TrialStep } from '@/lib/contract/schemas/trial'

interface StepOutputProps {
  label: string
  step: TrialStep
  /** The step before. Topic, key and headers are shown only where they differ from its. */
  before?: TrialStep
}

/** A record as it comes out of one step. */
export function StepOutput({ label, step, before }: StepOutputProps): ReactNode {
  const { topic, key, value, headers, note } = step
  const isNew = ({ name, value: text }: TrialStep['headers'][number]): boolean =>
    !before?.headers.some((each) => each.name === name && each.value === text)
  const facts = [
    topic !== null && topic !== before?.topic && `Topic ${topic}`,
    key !== null && key !== before?.key && `Key ${key}`,
    ...headers.filter(isNew).map((header) => `Header ${header.name}: ${header.value}`),
  ].filter((fact) => typeof fact === 'string')
  return (
    <div role="group" aria-label={label} className="min-w-0 space-y-1 text-[13px] wrap-anywhere">
      <p className="font-medium">{label}</p>
      {facts.map((fact, index) => (
        <p key={index} className="font-mono text-xs text-muted">
          <VisibleText text={fact} />
        </p>
      ))}
      {value !== null && (
        <CodeBlock className="max-h-40">
          <VisibleText text={value} />
        </CodeBlock>
      )}
      {(note ?? value === null) && <p className="text-muted">{note ?? 'The value is null.'}</p>}
    </div>
  )
}
