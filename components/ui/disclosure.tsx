'use client'

import { ChevronRight } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { cn } from './cn'

interface DisclosureProps {
  summary: ReactNode
  startOpen?: boolean
  /** Styles the summary's line. */
  className?: string
  children: ReactNode
}

/** A fold whose content is rendered only while it is open. */
export function Disclosure({ summary, startOpen = false, className, children }: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(startOpen)
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary
        className={cn(
          'flex list-none items-start gap-1.5 [&::-webkit-details-marker]:hidden',
          className ?? 'w-fit rounded-sm text-[13px] text-muted hover:text-fg',
        )}
      >
        <ChevronRight
          aria-hidden
          className={cn('mt-0.75 size-3.5 shrink-0 text-muted transition-transform', open && 'rotate-90')}
        />
        {summary}
      </summary>
      {open && children}
    </details>
  )
}
