import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface EmptyStateProps {
  icon: LucideIcon
  title: ReactNode
  /** `h1` where the state is the whole page. */
  heading?: 'h1' | 'h2'
  action?: ReactNode
  children?: ReactNode
}

export function EmptyState({
  icon: Icon,
  title,
  heading: Heading = 'h2',
  action,
  children,
}: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center px-6 py-16 text-center">
      <span className="grid size-11 place-items-center rounded-xl border bg-surface shadow-xs">
        <Icon aria-hidden className="size-5 text-muted" />
      </span>
      <Heading className="mt-4 text-base font-semibold wrap-anywhere">{title}</Heading>
      {children && <p className="mt-1 max-w-md text-balance wrap-anywhere text-muted">{children}</p>}
      {action && <div className="mt-5 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  )
}
