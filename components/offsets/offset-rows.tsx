import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Input, Textarea } from '@/components/ui/input'
import { Table, Td, Th } from '@/components/ui/table'
import { parseStrictJson } from '@/lib/domain/connector/json-config'
import { isPosition, sinkOffset, type OffsetKind } from '@/lib/domain/offsets/offsets'
import type { OffsetRow } from '@/lib/domain/offsets/ranges'

/** What has been typed, by partition id. Empty text resets the partition. */
export type TypedOffsets = Record<string, string>

export function draftError(kind: OffsetKind, text: string): string | undefined {
  if (text.trim() === '') return undefined
  if (kind === 'sink') return isPosition(text.trim()) ? undefined : 'Give a whole number from 0.'
  try {
    return parseStrictJson(text).type === 'object' ? undefined : 'Give a JSON object.'
  } catch (error) {
    return `This is not JSON: ${(error as Error).message}.`
  }
}

const NO_COMMIT = 'No commit yet'
const WIDE_ONLY = 'max-sm:hidden'

interface RowsProps {
  kind: OffsetKind
  rows: OffsetRow[]
  /** Without them, the rows are only shown. */
  drafts?: TypedOffsets
  onDraft: (id: string, text: string) => void
}

export function OffsetRows({ kind, rows, drafts, onDraft }: RowsProps): ReactNode {
  const Control = kind === 'sink' ? Input : Textarea
  return (
    <Table aria-label="Offsets" className="wrap-anywhere">
      <thead>
        <tr>
          {kind === 'sink' && <Th>Topic</Th>}
          <Th className={kind === 'sink' ? 'w-20 sm:w-24' : 'w-2/5'}>Partition</Th>
          {kind === 'sink' && <Th className={`w-[15%] ${WIDE_ONLY}`}>Start</Th>}
          {kind === 'sink' && <Th className={`w-[15%] ${WIDE_ONLY}`}>End</Th>}
          <Th className={kind === 'sink' ? 'w-2/5 sm:w-1/3' : undefined}>
            {kind === 'sink' ? 'Next offset to read' : 'Offset'}
          </Th>
        </tr>
      </thead>
      <tbody>
        {rows.map((entry) => {
          const { id, range } = entry
          const sink = kind === 'sink' ? sinkOffset(entry) : undefined
          const label = sink ? `${sink.topic}, partition ${sink.partition}` : entry.partition
          const actual = (sink ?? entry).offset
          const text = drafts?.[id] ?? actual ?? ''
          const [start, end] = [range?.start ?? 'Unknown', range?.end ?? 'Unknown']
          const error = draftError(kind, text)
          return (
            <tr key={id}>
              {sink && <Td>{sink.topic}</Td>}
              <Td>{sink ? sink.partition : <code className="text-xs">{entry.partition}</code>}</Td>
              {sink && <Td className={WIDE_ONLY}>{start}</Td>}
              {sink && <Td className={WIDE_ONLY}>{end}</Td>}
              <Td>
                {drafts ? (
                  <div className="flex flex-wrap items-center gap-2">
                    <Control
                      aria-label={`Offset of ${label}`}
                      aria-invalid={error ? true : undefined}
                      aria-describedby={error && `error-${id}`}
                      inputMode={sink && 'numeric'}
                      placeholder={actual === null ? NO_COMMIT : 'Reset'}
                      className="flex-1 basis-32 font-mono"
                      value={text}
                      onChange={({ target }) => onDraft(id, target.value)}
                    />
                    <Button size="sm" variant="ghost" aria-label={`Reset ${label}`} onClick={() => onDraft(id, '')}>
                      Reset
                    </Button>
                    {text !== (actual ?? '') && (
                      <p className="w-full text-[13px] text-muted">Not applied. Connect has {actual ?? 'no offset'}.</p>
                    )}
                    {error && (
                      <p id={`error-${id}`} className="w-full text-[13px] text-danger">
                        {error}
                      </p>
                    )}
                  </div>
                ) : sink ? (
                  (actual ?? <span className="text-muted">{NO_COMMIT}</span>)
                ) : (
                  <code className="text-xs">{text}</code>
                )}
                {sink && range && (
                  <p className="text-[13px] text-muted sm:hidden">
                    Start {start}, end {end}
                  </p>
                )}
              </Td>
            </tr>
          )
        })}
      </tbody>
    </Table>
  )
}
