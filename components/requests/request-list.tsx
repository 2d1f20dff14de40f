import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Link } from '@/components/ui/link'
import { RelativeTime } from '@/components/ui/relative-time'
import { requestPath, type RequestSummary } from '@/lib/contract/schemas/request'
import { STATUSES, titleOf } from './labels'

export function RequestList({ requests }: { requests: RequestSummary[] }): ReactNode {
  return (
    <ul className="divide-y">
      {requests.map((request) => {
        const { id, cluster, team, author, comment, status, updatedAt } = request
        return (
          <li key={id} className="relative flex items-center gap-4 px-4 py-3 hover:bg-subtle sm:px-5">
            <div className="min-w-0 flex-1">
              <Link href={requestPath(id)} className="block truncate font-medium after:absolute after:inset-0">
                {titleOf(request)}
              </Link>
              <p className="truncate text-[13px] text-muted">
                {[cluster, team, author, comment].filter(Boolean).join(' · ')}
              </p>
            </div>
            <RelativeTime time={updatedAt} className="text-[13px] text-muted tabular-nums max-sm:hidden" />
            <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
          </li>
        )
      })}
    </ul>
  )
}
