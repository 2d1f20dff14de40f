import type { ReactNode } from 'react'
import { cn } from './cn'

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <div aria-hidden className={cn('h-4 rounded-md bg-line/70 motion-safe:animate-pulse', className)} />
}
