import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'

export function FieldWarning({ children }: { children?: string }): ReactNode {
  if (!children) return null
  return (
    <span data-warning className="flex gap-1.5 text-[13px] text-warning">
      <TriangleAlert aria-hidden className="mt-0.5 size-3.5 shrink-0" />
      {children}
    </span>
  )
}
