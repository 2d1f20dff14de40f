import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

/** Columns are fixed, so that rows stay steady: give each `Th` but one a width. */
export function Table({ className, ...props }: ComponentProps<'table'>): ReactNode {
  return (
    <table {...props} className={cn('w-full table-fixed text-left tabular-nums [&_tbody_tr+tr]:border-t', className)} />
  )
}

const CELL = 'px-3 first:pl-4 last:pr-4 sm:first:pl-5 sm:last:pr-5'

export function Th({ className, ...props }: ComponentProps<'th'>): ReactNode {
  return (
    <th
      scope="col"
      {...props}
      className={cn(CELL, 'h-9 border-b bg-canvas text-xs font-medium text-muted', className)}
    />
  )
}

export function Td({ className, ...props }: ComponentProps<'td'>): ReactNode {
  return <td {...props} className={cn(CELL, 'py-2.5', className)} />
}
