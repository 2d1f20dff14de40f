import { Handle, Position, type NodeProps } from '@xyflow/react'
import { Rows3 } from 'lucide-react'
import type { ReactNode } from 'react'
import { capitalize, HealthStatus, healthTone } from '@/components/connector/status'
import { formatRate } from '@/components/traffic/format-rate'
import { cn } from '@/components/ui/cn'
import { Link } from '@/components/ui/link'
import { TONE_TINT } from '@/components/ui/tone'
import { connectorPath } from '@/lib/contract/paths'
import type { ConnectorNode, TopicNode } from './layout'

type Sides = Pick<NodeProps, 'sourcePosition' | 'targetPosition'>

function Handles({ sourcePosition = Position.Right, targetPosition = Position.Left }: Sides): ReactNode {
  return (
    <>
      <Handle type="target" position={targetPosition} isConnectable={false} className="invisible" />
      <Handle type="source" position={sourcePosition} isConnectable={false} className="invisible" />
    </>
  )
}

function ConnectorBox({ data: { connector }, sourcePosition, targetPosition }: NodeProps<ConnectorNode>): ReactNode {
  const { name, team, warning, direction, neighbour, perSecond } = connector
  return (
    <>
      <Link
        href={connectorPath(connector)}
        title={name}
        className={cn(
          'nopan pointer-events-auto flex size-full flex-col justify-center gap-0.5 rounded-xl border px-3.5 shadow-xs hover:border-fg',
          TONE_TINT[healthTone(connector)],
        )}
      >
        <span className="flex items-baseline justify-between gap-3">
          <span className={cn('truncate', !neighbour && 'font-semibold')}>{name}</span>
          {perSecond !== null && (
            <span className="hidden text-xs tabular-nums in-[.flow-column]:inline">{formatRate(perSecond)}</span>
          )}
        </span>
        <span className="flex justify-between gap-3 text-xs">
          <HealthStatus {...connector} />
          <span className={cn('truncate', warning ? 'font-medium' : 'text-muted')}>
            {warning ?? [capitalize(direction), team].filter(Boolean).join(' · ')}
          </span>
        </span>
      </Link>
      <Handles {...{ sourcePosition, targetPosition }} />
    </>
  )
}

function TopicBox({ data: { topic } }: NodeProps<TopicNode>): ReactNode {
  return (
    <div
      title={topic}
      className="pointer-events-auto flex size-full items-center gap-2 rounded-full border border-line-strong bg-surface px-3.5"
    >
      <Rows3 aria-hidden className="size-3.5 shrink-0 text-muted" />
      <code className="truncate text-xs">{topic}</code>
      <Handles />
    </div>
  )
}

export const NODE_TYPES = { connector: ConnectorBox, topic: TopicBox }
