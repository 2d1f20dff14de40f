'use client'

import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { useViewer } from './viewer'

/** Without a cluster, it speaks of all of them. */
export function ReadOnlyNotice({ cluster }: { cluster?: string }): ReactNode {
  const names = useViewer().readOnlyClusters.filter((name) => !cluster || name === cluster)
  if (names.length === 0) return null
  return (
    <Alert title={`${names.join(', ')} ${names.length === 1 ? 'is' : 'are'} read-only`} className="mb-5">
      Patchbay shows health and previews there, and changes nothing.
    </Alert>
  )
}
