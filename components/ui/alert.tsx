import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { TONE_TEXT, TONE_TINT, type Tone } from './tone'

const ICONS: Partial<Record<Tone, LucideIcon>> = { success: CircleCheck, warning: TriangleAlert, danger: CircleAlert }

type AlertProps = Omit<ComponentProps<'div'>, 'title'> & { tone?: Tone; title?: ReactNode; action?: ReactNode }

export function Alert({ tone = 'info', title, action, className, children, ...props }: AlertProps): ReactNode {
  const Icon = ICONS[tone] ?? Info
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      {...props}
      className={cn('flex flex-wrap items-center gap-3 rounded-lg border px-4 py-3', TONE_TINT[tone], className)}
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-3">
        <Icon aria-hidden className={cn('mt-0.5 size-4 shrink-0', TONE_TEXT[tone])} />
        <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
          {title && <p className="font-medium">{title}</p>}
          {children && <div className="text-fg/80">{children}</div>}
        </div>
      </div>
      {action}
    </div>
  )
}
