import { createContext, use, type ReactNode } from 'react'
import { useFormContext, useWatch } from 'react-hook-form'
import { counted, some } from '@/lib/base/text'
import { inWords, type TopicContents } from '@/lib/domain/catalog/converters/contents'
import { readerOf, type ConfiguredReader } from '@/lib/domain/catalog/converters/readers'
import type { RecordPart } from '@/lib/domain/payloads/payload'
import { configOf, type FormValues } from './editing'
import { useFormScope } from './form-scope'
import type { Sampled } from './use-converters'

export const SampledContext = createContext<Sampled>({})

function readerInWords(reader: ConfiguredReader): string {
  if (reader === 'unset') return "with the worker's default converter"
  if (reader === 'other' || reader === 'other-binary') return 'with the converter that is set'
  return `as ${reader === 'bytes' ? 'bytes' : inWords([reader])}`
}

function describe({ key, value, basis, sources, note }: TopicContents): { holds?: string; why: string } {
  if (basis === 'none') return { why: `Its format is unknown. ${note ?? ''}` }
  const keys = key.length > 0 ? ` Keys hold ${inWords(key)}.` : basis === 'records' ? ' There are no keys.' : ''
  const from =
    basis === 'records' ? 'Judged by its first and last records.' : `Judged by ${some(sources, 3)}, which writes it.`
  return { holds: `Values hold ${inWords(value)}.${keys}`, why: `${from} ${note ?? ''}` }
}

function ReadAs({ set }: { set?: boolean }): ReactNode {
  const { editing } = useFormScope()
  const { control } = useFormContext<FormValues>()
  const [fields, guided, rows] = useWatch({ control, name: ['fields', 'guided', 'rows'] })
  const config = configOf(editing, { fields, guided, rows })
  const how = (part: RecordPart): string => readerInWords(readerOf(config, part))
  return (
    <p className="px-3 py-2 text-muted">
      This sink reads values {how('value')}, and keys {how('key')}.{set && ' Its converters were set to match.'}
    </p>
  )
}

/** Says what a sink's topics hold. Topics that hold the same share an entry. */
export function TopicFormats(): ReactNode {
  const { formats, failure, set } = use(SampledContext)
  const groups = new Map<string, { names: string[]; holds?: string; why: string }>()
  for (const topic of formats?.topics ?? []) {
    const words = describe(topic)
    const id = JSON.stringify(words)
    groups.set(id, { ...words, names: [...(groups.get(id)?.names ?? []), topic.topic] })
  }
  if (groups.size === 0 && !failure) return null
  return (
    <div
      role="group"
      aria-label="What the topics hold"
      className="divide-y rounded-lg border text-[13px] wrap-anywhere"
    >
      {failure && <p className="px-3 py-2 text-muted">The topics could not be sampled. {failure}</p>}
      {[...groups].map(([id, { names, holds, why }]) => (
        <div key={id} className="space-y-0.5 px-3 py-2">
          <p className="font-mono text-xs text-muted">{some(names, 5)}</p>
          {holds && <p className="font-medium">{holds}</p>}
          <p className="text-muted">{why}</p>
        </div>
      ))}
      {Boolean(formats?.topicsLeftOut) && (
        <p className="px-3 py-2 text-muted">Not sampled: {counted(formats!.topicsLeftOut, 'more topic')}.</p>
      )}
      <ReadAs set={set} />
    </div>
  )
}
