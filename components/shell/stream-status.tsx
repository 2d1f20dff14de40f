'use client'

import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { StatusDot } from '@/components/ui/status-dot'
import { useStreamStatus } from './live'

export function StreamStatus(): ReactNode {
  const status = useStreamStatus()
  return (
    <div role="status" aria-label="Live updates" className="flex items-center gap-2 text-xs text-muted">
      {status === 'live' && (
        <>
          <StatusDot tone="success" className="size-1.5" />
          Live
        </>
      )}
      {status === 'lost' && <Badge tone="warning">Not live, reconnecting</Badge>}
      {status === 'signed-out' && <Badge tone="warning">Signed out</Badge>}
    </div>
  )
}
