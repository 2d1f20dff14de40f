import { Compass } from 'lucide-react'
import type { ReactNode } from 'react'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export function PageNotFound(): ReactNode {
  return (
    <EmptyState
      icon={Compass}
      heading="h1"
      title="Page not found"
      action={
        <LinkButton href="/registry" variant="primary">
          Go to the registry
        </LinkButton>
      }
    >
      Nothing is at this address. Check it for a typo.
    </EmptyState>
  )
}
