'use client'

import { SearchX, Trash2 } from 'lucide-react'
import { useSelectedLayoutSegment } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { historyPath } from '@/lib/contract/schemas/history'
import type { ConnectorKey } from '@/lib/domain/connector/key'

/** Shows a connector while it exists. Afterwards it tells one that went away from one that was never here. */
export function Presence({
  cluster,
  name,
  found,
  children,
}: ConnectorKey & { found: boolean; children: ReactNode }): ReactNode {
  const [seen, setSeen] = useState(found)
  const tab = useSelectedLayoutSegment()
  if (found && !seen) setSeen(true)
  // History outlives its connector.
  if (found || tab === 'history') return children
  return (
    <EmptyState
      icon={seen ? Trash2 : SearchX}
      heading="h1"
      title={seen ? `${name} is gone` : `No connector named ${name}`}
      action={
        <>
          <LinkButton href="/registry" variant="primary">
            Back to the registry
          </LinkButton>
          <LinkButton href={historyPath({ cluster, name })}>See its history</LinkButton>
        </>
      }
    >
      {seen
        ? `It has left the registry and Kafka Connect on ${cluster}.`
        : `Patchbay knows of none on ${cluster}. It may have been deleted, or belong to another cluster.`}
    </EmptyState>
  )
}
