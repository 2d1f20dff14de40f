import { useRef, useState, type ReactNode } from 'react'
import { z } from 'zod'
import { useChanges } from '@/components/shell/live'
import { Badge } from '@/components/ui/badge'
import { callApi } from '@/components/ui/call-api'

const totalSchema = z.object({ total: z.number() })

/** Fetches its own updates: refreshing the route would disturb a form. */
export function OpenCount({ initial }: { initial: number }): ReactNode {
  const [count, setCount] = useState(initial)
  const latest = useRef(0)
  useChanges(async (changed) => {
    if (changed !== 'all') return
    const turn = ++latest.current
    const result = await callApi('/api/v1/requests?status=open&limit=0', { schema: totalSchema })
    if (result.ok && turn === latest.current) setCount(result.data.total)
  })
  if (count === 0) return null
  return (
    <Badge tone="warning" className="ml-1.5 h-4.5 px-1.5 tabular-nums">
      {count}
      <span className="sr-only"> open</span>
    </Badge>
  )
}
