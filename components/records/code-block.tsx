import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { indent, type JsonPiece } from './json-layout'
import { VisibleText } from './visible-text'

const COLOURS: Record<JsonPiece['kind'], string | undefined> = {
  name: 'text-accent',
  string: undefined,
  literal: 'text-info',
  syntax: 'text-muted',
}

/** Beyond this, an element for each token would make the page slow. */
const MAX_COLOURED = 5000

export function CodeBlock({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <pre
      tabIndex={0}
      className={cn(
        'max-h-96 overflow-auto rounded-lg border bg-surface px-3 py-2 text-xs leading-5 wrap-anywhere whitespace-pre-wrap',
        className,
      )}
    >
      {children}
    </pre>
  )
}

export function JsonBlock({ json }: { json: string }): ReactNode {
  const pieces = indent(json)
  const rest = pieces.slice(MAX_COLOURED).map(({ text }) => text)
  return (
    <CodeBlock>
      {pieces.slice(0, MAX_COLOURED).map(({ kind, text }, index) => (
        <span key={index} className={COLOURS[kind]}>
          <VisibleText text={text} />
        </span>
      ))}
      <VisibleText text={rest.join('')} />
    </CodeBlock>
  )
}
