import { useId, type ComponentProps, type ReactNode } from 'react'
import { cn } from './cn'

const BOX = 'min-w-0 rounded-xl border bg-surface shadow-xs'

export function Card({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return <div {...props} className={cn(BOX, className)} />
}

interface PanelProps {
  title: ReactNode
  description?: ReactNode
  actions?: ReactNode
  /** No padding, for a table or a list. */
  flush?: boolean
  className?: string
  children: ReactNode
}

export function Panel({ title, description, actions, flush, className, children }: PanelProps): ReactNode {
  const id = useId()
  return (
    <section aria-labelledby={id} className={cn(BOX, flush && 'overflow-hidden', className)}>
      <div className="flex items-center justify-between gap-4 border-b px-4 py-3 sm:px-5">
        <div className="min-w-0">
          <h2 id={id} className="font-semibold">
            {title}
          </h2>
          {description && <p className="mt-0.5 text-[13px] text-muted">{description}</p>}
        </div>
        {actions}
      </div>
      <div className={cn(!flush && 'p-4 sm:p-5')}>{children}</div>
    </section>
  )
}
