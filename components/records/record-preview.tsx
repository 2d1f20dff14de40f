import { memo, type ReactNode } from 'react'
import { connectPayload } from '@/lib/domain/payloads/connect-json'
import type { Content } from './record-content'
import { VisibleText } from './visible-text'

function startOf(text: string, format: Content['format'], length: number): string {
  const shown = (format === 'json-with-schema' ? connectPayload(text) : undefined) ?? text
  return (format === 'bytes' ? '0x' : '') + (shown.length > length ? `${shown.slice(0, length)}…` : shown)
}

/** The start of the key and of the value, for one line. */
export const RecordPreview = memo(function RecordPreview({ record }: { record: Content }): ReactNode {
  const { key, keyFormat, value, format, cut, problem } = record
  const absent = cut?.includes('value') || problem ? 'not shown' : value === null ? 'tombstone' : 'empty'
  return (
    <>
      {key && (
        <bdi className="mr-3 text-accent">
          <VisibleText text={startOf(key, keyFormat, 32)} />
        </bdi>
      )}
      {value ? (
        <bdi>
          <VisibleText text={startOf(value, format, 200)} />
        </bdi>
      ) : (
        <span className="font-sans text-muted italic">{absent}</span>
      )}
    </>
  )
})
