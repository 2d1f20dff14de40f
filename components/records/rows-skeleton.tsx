import type { ReactNode } from 'react'
import { Card } from '@/components/ui/panel'
import { Skeleton } from '@/components/ui/skeleton'

export function RowsSkeleton({ label }: { label: string }): ReactNode {
  return (
    <Card role="status" aria-label={label} className="divide-y">
      {Array.from({ length: 6 }, (_, row) => (
        <div key={row} className="flex gap-5 px-4 py-3 sm:px-9">
          <Skeleton className="w-48" />
          <Skeleton className="w-44 max-sm:hidden" />
          <Skeleton className="flex-1" />
        </div>
      ))}
    </Card>
  )
}
