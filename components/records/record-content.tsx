import type { ReactNode } from 'react'
import type { RecordView } from '@/lib/contract/schemas/records'
import { PayloadView } from './payload-view'
import { VisibleText } from './visible-text'

/** A dead letter has no sizes, and tells of a cut in its `problem`. */
export type Content = Pick<RecordView, 'key' | 'keyFormat' | 'value' | 'format' | 'headers' | 'problem'> &
  Partial<Pick<RecordView, 'keySize' | 'valueSize' | 'keyProblem' | 'cut'>>

function Headers({ headers, cut }: { headers: Content['headers']; cut: boolean }): ReactNode {
  return (
    <div role="group" aria-label="Headers" className="min-w-0 space-y-1.5 text-[13px]">
      <p className="font-medium">Headers</p>
      {headers.length === 0 && !cut && <p className="text-muted">The record has none.</p>}
      {headers.length > 0 && (
        <dl
          tabIndex={0}
          className="max-h-96 divide-y overflow-auto rounded-lg border bg-surface font-mono text-xs leading-5 wrap-anywhere"
        >
          {headers.map(({ name, value, format }, index) => (
            <div key={index} className="grid grid-cols-[2fr_3fr] gap-x-3 px-3 py-1.5">
              <dt className="text-muted">
                <VisibleText text={name} />
              </dt>
              <dd className="whitespace-pre-wrap">
                {value && format === 'bytes' && <span className="font-sans text-muted italic">hex </span>}
                {value ? (
                  <VisibleText text={value} />
                ) : (
                  <span className="font-sans text-muted italic">{value === null ? 'null' : 'empty'}</span>
                )}
              </dd>
            </div>
          ))}
        </dl>
      )}
      {cut && <p className="text-warning">Cut short: the headers are too large to show whole.</p>}
    </div>
  )
}

/** The value stands beside the key and the headers where there is room. */
export function RecordContent({ record }: { record: Content }): ReactNode {
  const { key, keyFormat, keySize, keyProblem, value, format, valueSize, problem, headers, cut = [] } = record
  return (
    <div className="@container">
      <div className="grid gap-x-6 gap-y-4 @3xl:grid-cols-[2fr_3fr]">
        <div className="min-w-0 space-y-4">
          <PayloadView
            part="key"
            text={key}
            format={keyFormat}
            size={keySize}
            cut={cut.includes('key')}
            problem={keyProblem}
          />
          <Headers headers={headers} cut={cut.includes('headers')} />
        </div>
        <PayloadView part="value" text={value} size={valueSize} cut={cut.includes('value')} {...{ format, problem }} />
      </div>
    </div>
  )
}
