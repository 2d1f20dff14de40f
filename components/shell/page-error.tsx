'use client'

import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export function PageError({ error }: { error: Error & { digest?: string } }): ReactNode {
  return (
    <EmptyState
      icon={TriangleAlert}
      heading="h1"
      title="This page could not be shown"
      action={
        <Button variant="primary" onClick={() => location.reload()}>
          Try again
        </Button>
      }
    >
      Your connectors are not affected. Patchbay may still be starting, or cut off from Kafka.
      {error.digest && ` If it lasts, give your platform team the reference ${error.digest}.`}
    </EmptyState>
  )
}
