import type { ReactNode } from 'react'
import { z } from 'zod'
import { useLiveAnswer } from '@/components/shell/use-live-answer'
import { Badge } from '@/components/ui/badge'

const waitingSchema = z
  .object({ total: z.number(), held: z.array(z.unknown()) })
  .transform(({ total, held }) => total + held.length)

/** The open requests, and the outside writes that wait for an admin. */
export function OpenCount({ initial }: { initial: number }): ReactNode {
  const count = useLiveAnswer('/api/v1/requests?status=open&limit=0', waitingSchema, initial)
  if (count === 0) return null
  return (
    <Badge tone="warning" className="ml-1.5 h-4.5 px-1.5 tabular-nums">
      {count}
      <span className="sr-only"> open</span>
    </Badge>
  )
}
