import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'
import { RelativeTime } from '@/components/ui/relative-time'
import { connectorPath } from '@/lib/contract/paths'
import type { HeldWrite } from '@/lib/contract/schemas/held-write'

export function HeldList({ held }: { held: HeldWrite[] }): ReactNode {
  return (
    <Panel
      flush
      title="Outside writes"
      description="They were written straight to the registry topic, and wait for an admin."
    >
      <ul className="divide-y">
        {held.map(({ cluster, name, team, writtenAt }) => (
          <li key={`${cluster}/${name}`} className="relative flex items-center gap-4 px-4 py-3 hover:bg-subtle sm:px-5">
            <div className="min-w-0 flex-1">
              <Link
                href={connectorPath({ cluster, name })}
                className="block truncate font-medium after:absolute after:inset-0"
              >
                {name}
              </Link>
              <p className="truncate text-[13px] text-muted">{[cluster, team].filter(Boolean).join(' · ')}</p>
            </div>
            {writtenAt && (
              <RelativeTime time={writtenAt} className="text-[13px] text-muted tabular-nums max-sm:hidden" />
            )}
            <Badge tone="warning">Held</Badge>
          </li>
        ))}
      </ul>
    </Panel>
  )
}
