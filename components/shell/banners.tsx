'use client'

import { useRef, useState, type ReactNode } from 'react'
import { z } from 'zod'
import { Alert } from '@/components/ui/alert'
import { buttonClass } from '@/components/ui/button-style'
import { callApi } from '@/components/ui/call-api'
import { RelativeTime } from '@/components/ui/relative-time'
import { clusterSchema, type Cluster } from '@/lib/connector/view'
import { AcceptCluster } from './accept-cluster'
import { useChanges, useStreamStatus } from './live'

const clustersSchema = z.object({ items: z.array(clusterSchema) })

/** Fetches its own updates: refreshing the route would disturb a form. */
export function Banners({ initial, admin }: { initial: Cluster[]; admin: boolean }): ReactNode {
  const [clusters, setClusters] = useState(initial)
  const latest = useRef(0)
  const signedOut = useStreamStatus() === 'signed-out'

  useChanges(async (changed) => {
    if (changed !== 'all') return
    const turn = ++latest.current
    const result = await callApi('/api/v1/clusters', { schema: clustersSchema })
    if (result.ok && turn === latest.current) setClusters(result.data.items)
  })

  return (
    <div className="mb-6 space-y-2 empty:hidden">
      {signedOut && (
        <Alert
          tone="warning"
          title="Your session has ended"
          action={
            <a href="/sign-in" target="_blank" className={buttonClass({ size: 'sm' })}>
              Sign in again
            </a>
          }
        >
          Sign-in opens in another tab, so this page keeps what you typed.
        </Alert>
      )}
      {clusters.map(
        ({ name, condition, message, lastSeen }) =>
          condition !== 'ok' && (
            <Alert
              key={name}
              role="status"
              aria-label={`Cluster ${name}`}
              tone={condition === 'halted' || condition === 'kafka-unreachable' ? 'danger' : 'warning'}
              action={condition === 'halted' && <AcceptCluster cluster={name} admin={admin} />}
            >
              <span className="font-medium text-fg">{message}</span>
              {lastSeen && (
                <>
                  {' '}
                  Last seen <RelativeTime time={lastSeen} />.
                </>
              )}
            </Alert>
          ),
      )}
    </div>
  )
}
