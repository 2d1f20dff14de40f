import type { ReactNode } from 'react'
import { useLiveAnswer } from '@/components/shell/use-live-answer'
import { Badge } from '@/components/ui/badge'
import { reviewRoutes } from '@/lib/contract/routes/review'

/** The open requests, and the outside writes that wait for an admin. */
export function OpenCount({ initial }: { initial: number }): ReactNode {
  const page = useLiveAnswer(reviewRoutes.listRequests, { query: { status: 'open', limit: 0 } })
  const count = page ? page.total + page.held.length : initial
  if (count === 0) return null
  return (
    <Badge tone="warning" className="ml-1.5 h-4.5 px-1.5 tabular-nums">
      {count}
      <span className="sr-only"> open</span>
    </Badge>
  )
}
