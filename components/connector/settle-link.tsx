'use client'

import type { ReactNode } from 'react'
import { useViewer } from '@/components/shell/viewer'
import { LinkButton } from '@/components/ui/button'
import type { Connector } from '@/lib/domain/connector/view'

export function SettleLink({ cluster, sync }: Pick<Connector, 'cluster' | 'sync'>): ReactNode {
  if (!useViewer().admin || !['unmanaged', 'conflict', 'orphaned'].includes(sync)) return null
  return (
    <LinkButton size="sm" href={`/adoption?cluster=${cluster}`}>
      {sync === 'unmanaged' ? 'Adopt' : 'Settle'}
    </LinkButton>
  )
}
