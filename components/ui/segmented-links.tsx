import type { ReactNode } from 'react'
import { Link } from './link'

export interface Segment {
  href: string
  label: ReactNode
  current: boolean
  count?: number
}

export function SegmentedLinks({ label, segments }: { label: string; segments: Segment[] }): ReactNode {
  return (
    <nav
      aria-label={label}
      className="inline-flex h-9 max-w-full gap-0.5 overflow-x-auto rounded-lg border bg-subtle p-0.5"
    >
      {segments.map(({ href, label, current, count }) => (
        <Link
          key={href}
          href={href}
          scroll={false}
          aria-current={current || undefined}
          className="flex items-center gap-1.5 rounded-md px-3 text-[13px] font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-fg aria-[current]:bg-surface aria-[current]:text-fg aria-[current]:shadow-xs"
        >
          {label}
          {count !== undefined && <span className="text-xs font-normal text-muted tabular-nums">{count}</span>}
        </Link>
      ))}
    </nav>
  )
}
