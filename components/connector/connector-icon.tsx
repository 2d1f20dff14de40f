import type { ReactNode } from 'react'
import { CardIcon } from '@/components/catalog/card-icon'
import { describeConfig } from '@/lib/domain/catalog/describe'
import type { Config } from '@/lib/domain/connector/config'

export function ConnectorIcon({ config, large }: { config: Config; large?: boolean }): ReactNode {
  const { cardId, family } = describeConfig(config)
  return <CardIcon cardId={cardId} family={family} size={large ? 'lg' : 'sm'} />
}
