import type { ReactNode } from 'react'
import { cn } from './cn'
import { TONE_TEXT, type Tone } from './tone'

export function StatusDot({ tone, className }: { tone: Tone; className?: string }): ReactNode {
  return (
    <span
      aria-hidden
      className={cn(
        'inline-block size-2 shrink-0 rounded-full bg-current ring-3 ring-current/15',
        TONE_TEXT[tone],
        className,
      )}
    />
  )
}
