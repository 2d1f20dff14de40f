import type { ReactNode } from 'react'
import { HealthStatus } from '@/components/connector/status'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'
import { connectorPath } from '@/lib/contract/paths'
import type { Flow } from '@/lib/contract/schemas/flow'

function Topics({ verb, topics }: { verb: string; topics: string[] }): ReactNode {
  if (topics.length === 0) return null
  return (
    <p>
      {verb} <code className="text-xs text-fg">{topics.join(', ')}</code>
    </p>
  )
}

export function FlowList({ connectors }: Pick<Flow, 'connectors'>): ReactNode {
  const ordered = connectors.toSorted((a, b) => b.direction.localeCompare(a.direction) || a.name.localeCompare(b.name))
  return (
    <Panel title="In words" flush>
      <ul className="divide-y">
        {ordered.map((connector) => {
          const { name, reads, writes, moreTopics } = connector
          return (
            <li
              key={name}
              className="grid items-baseline gap-x-4 gap-y-1 px-4 py-3 sm:grid-cols-[1fr_7rem_2fr] sm:px-5"
            >
              <Link href={connectorPath(connector)} className="font-medium wrap-anywhere hover:underline">
                {name}
              </Link>
              <HealthStatus {...connector} />
              <div className="wrap-anywhere text-muted">
                {connector.warning && <p className="font-medium text-warning">{connector.warning}</p>}
                <Topics verb="Reads" topics={reads} />
                <Topics verb="Writes" topics={writes} />
                {moreTopics > 0 && <p>and {moreTopics} more</p>}
                {reads.length + writes.length === 0 && <p>Its topics are not known.</p>}
              </div>
            </li>
          )
        })}
      </ul>
    </Panel>
  )
}
