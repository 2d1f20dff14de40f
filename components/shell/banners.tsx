'use client'

import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { RelativeTime } from '@/components/ui/relative-time'
import { clusterRoutes } from '@/lib/contract/routes/clusters'
import type { Finding } from '@/lib/contract/schemas/checkup'
import type { Cluster } from '@/lib/contract/schemas/cluster'
import { AcceptCluster } from './accept-cluster'
import { IncidentBanners } from './incident-banners'
import { useStreamStatus } from './live'
import { SignInAgain } from './sign-in-again'
import { useLiveAnswer } from './use-live-answer'

export function Banners({ initial, incidents }: { initial: Cluster[]; incidents: Finding[] }): ReactNode {
  const clusters = useLiveAnswer(clusterRoutes.listClusters, {})?.items ?? initial
  const signedOut = useStreamStatus() === 'signed-out'

  return (
    <div className="mb-6 space-y-2 empty:hidden">
      {signedOut && (
        <Alert tone="warning" title="Your session has ended" action={<SignInAgain />}>
          Sign-in opens in another tab, so this page keeps what you typed.
        </Alert>
      )}
      <IncidentBanners initial={incidents} />
      {clusters.map(
        ({ name, condition, message, lastSeen }) =>
          condition !== 'ok' && (
            <Alert
              key={name}
              role="status"
              aria-label={`Cluster ${name}`}
              tone={condition === 'halted' || condition === 'kafka-unreachable' ? 'danger' : 'warning'}
              action={condition === 'halted' && <AcceptCluster cluster={name} />}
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
