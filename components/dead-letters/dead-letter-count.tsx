import type { ReactNode } from 'react'
import { useTraffic } from '@/components/traffic/use-traffic'
import { Badge } from '@/components/ui/badge'
import { figure } from '@/lib/base/text'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import type { ConnectorKey } from '@/lib/domain/connector/key'

export function DeadLetterCount({ address, traffic }: { address: ConnectorKey; traffic: TrafficView }): ReactNode {
  const { deadLetters, deadLettersUpperBound } = useTraffic(address, traffic)
  if (deadLetters === null) return null
  return (
    <Badge tone={deadLetters > 0 ? 'warning' : 'neutral'} className="h-5 px-1.5 tabular-nums">
      {deadLettersUpperBound && deadLetters > 0 && 'up to '}
      {figure(deadLetters)}
    </Badge>
  )
}
