import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Input, Textarea } from '@/components/ui/input'
import { Table, Td, Th } from '@/components/ui/table'
import { parseStrictJson } from '@/lib/connector/json-config'
import { isPosition, sinkOffset, type OffsetKind, type OffsetsView } from '@/lib/connector/offsets'

/** What has been typed, by partition id. Empty text resets the partition. */
export type Drafts = Record<string, string>

export function draftError(kind: OffsetKind, text: string): string | undefined {
  if (text.trim() === '') return undefined
  if (kind === 'sink') return isPosition(text.trim()) ? undefined : 'Give a whole number from 0.'
  try {
    return parseStrictJson(text).type === 'object' ? undefined : 'Give a JSON object.'
  } catch (error) {
    return `This is not JSON: ${(error as Error).message}.`
  }
}

interface RowsProps {
  view: OffsetsView
  /** Without them, the rows are only shown. */
  drafts?: Drafts
  onDraft: (id: string, text: string) => void
}

export function OffsetRows({ view: { kind, offsets }, drafts, onDraft }: RowsProps): ReactNode {
  const Control = kind === 'sink' ? Input : Textarea
  return (
    <Table aria-label="Offsets" className="wrap-anywhere">
      <thead>
        <tr>
          {kind === 'sink' && <Th>Topic</Th>}
          <Th className={kind === 'sink' ? 'w-20 sm:w-32' : 'w-2/5'}>Partition</Th>
          <Th className={kind === 'sink' ? 'w-2/5' : undefined}>
            {kind === 'sink' ? 'Next offset to read' : 'Offset'}
          </Th>
        </tr>
      </thead>
      <tbody>
        {offsets.map((entry) => {
          const { id } = entry
          const sink = kind === 'sink' ? sinkOffset(entry) : undefined
          const label = sink ? `${sink.topic}, partition ${sink.partition}` : entry.partition
          const text = drafts?.[id] ?? (sink ?? entry).offset ?? ''
          const error = draftError(kind, text)
          return (
            <tr key={id}>
              {sink && <Td>{sink.topic}</Td>}
              <Td>{sink ? sink.partition : <code className="text-xs">{entry.partition}</code>}</Td>
              <Td>
                {drafts ? (
                  <div className="flex flex-wrap items-center gap-2">
                    <Control
                      aria-label={`Offset of ${label}`}
                      aria-invalid={error ? true : undefined}
                      aria-describedby={error && `error-${id}`}
                      inputMode={sink && 'numeric'}
                      placeholder="Reset"
                      className="flex-1 basis-32 font-mono"
                      value={text}
                      onChange={({ target }) => onDraft(id, target.value)}
                    />
                    <Button size="sm" variant="ghost" aria-label={`Reset ${label}`} onClick={() => onDraft(id, '')}>
                      Reset
                    </Button>
                    {error && (
                      <p id={`error-${id}`} className="w-full text-[13px] text-danger">
                        {error}
                      </p>
                    )}
                  </div>
                ) : sink ? (
                  text
                ) : (
                  <code className="text-xs">{text}</code>
                )}
              </Td>
            </tr>
          )
        })}
      </tbody>
    </Table>
  )
}
