import type { ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { Disclosure } from '@/components/ui/disclosure'
import { counted } from '@/lib/base/text'
import { connectPayload } from '@/lib/domain/payloads/connect-json'
import type { PayloadFormat, RecordPart } from '@/lib/domain/payloads/payload'
import { CodeBlock, JsonBlock } from './code-block'
import { hexDump } from './hex-dump'
import { VisibleText } from './visible-text'

const FORMATS: Record<PayloadFormat, string> = {
  json: 'JSON',
  'json-with-schema': 'JSON with schema',
  avro: 'Avro',
  protobuf: 'Protobuf',
  'json-schema': 'JSON Schema',
  text: 'Text',
  bytes: 'Bytes',
}

const WORDS = {
  key: { title: 'Key', absent: 'The record has no key.' },
  value: { title: 'Value', absent: 'Tombstone: the value is null, which deletes the key from a compacted topic.' },
}

interface PayloadViewProps {
  part: RecordPart
  text: string | null
  format: PayloadFormat | null
  /** In bytes, as Kafka holds it. */
  size?: number
  cut?: boolean
  problem?: string | null
}

function Body({ text, format }: { text: string; format: PayloadFormat }): ReactNode {
  if (format === 'bytes') return <CodeBlock className="whitespace-pre">{hexDump(text)}</CodeBlock>
  if (format !== 'text') return <JsonBlock json={text} />
  return (
    <CodeBlock>
      <VisibleText text={text} />
    </CodeBlock>
  )
}

export function PayloadView({ part, text, format, size, cut, problem }: PayloadViewProps): ReactNode {
  const { title, absent } = WORDS[part]
  const payload = text && format === 'json-with-schema' ? connectPayload(text) : undefined
  const facts = [format && FORMATS[format], size && counted(size, 'byte')].filter(Boolean).join(', ')
  return (
    <div role="group" aria-label={title} className="min-w-0 space-y-1.5 text-[13px]">
      <div className="flex items-center gap-2">
        <p className="mr-auto">
          <span className="mr-1 font-medium">{title}</span> <span className="text-xs text-muted">{text && facts}</span>
        </p>
        {text && <CopyButton label={format === 'bytes' ? 'Copy hex' : `Copy ${part}`} text={payload ?? text} />}
      </div>
      {problem && <p className="wrap-anywhere text-warning">{problem}</p>}
      {text && <Body text={payload ?? text} format={format ?? 'text'} />}
      {!text && !cut && !problem && (
        <p className="text-muted">{text === null ? absent : 'Empty: it is there, and has no bytes.'}</p>
      )}
      {cut && <p className="text-warning">Cut short: this {part} is too large to show whole.</p>}
      {text && payload !== undefined && (
        <Disclosure summary="With its schema, as written">
          <div className="mt-1.5 space-y-2 text-right [&_pre]:text-left">
            <JsonBlock json={text} />
            <CopyButton label="Copy with schema" text={text} />
          </div>
        </Disclosure>
      )}
    </div>
  )
}
