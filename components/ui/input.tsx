import { ChevronDown } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

const CONTROL = cn(
  'w-full min-w-0 rounded-md border border-line-strong bg-surface px-3 text-base shadow-xs transition-colors sm:text-sm',
  'placeholder:text-muted focus-visible:border-accent focus-visible:outline-3 focus-visible:outline-offset-0 focus-visible:outline-accent/25',
  'disabled:cursor-not-allowed disabled:bg-subtle disabled:text-muted [&[readonly]]:bg-subtle',
  'aria-invalid:border-danger aria-invalid:focus-visible:outline-danger/25',
)

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input autoComplete="off" spellCheck={false} {...props} className={cn(CONTROL, 'h-9', className)} />
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return <textarea rows={4} spellCheck={false} {...props} className={cn(CONTROL, 'block py-2', className)} />
}

/** `className` sizes the box around the select. */
export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return (
    <div className={cn('relative', className)}>
      <select {...props} className={cn(CONTROL, 'h-9 appearance-none truncate pr-8')} />
      <ChevronDown aria-hidden className="pointer-events-none absolute top-2.5 right-2.5 size-4 text-muted" />
    </div>
  )
}

export function Checkbox({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input type="checkbox" {...props} className={cn('size-4 shrink-0 accent-fg', className)} />
}

/** A native checkbox that looks like a switch. */
export function Switch({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <input
      type="checkbox"
      role="switch"
      {...props}
      className={cn(
        'block h-5 w-9 shrink-0 cursor-pointer appearance-none rounded-full bg-muted/70 p-0.5 transition-colors checked:bg-accent disabled:opacity-50',
        'before:block before:size-4 before:rounded-full before:bg-surface before:transition-transform checked:before:translate-x-4',
        className,
      )}
    />
  )
}
