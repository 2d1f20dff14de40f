import type { ReactNode } from 'react'
import { blockedActions } from '@/components/connector/blocked-actions'
import { SetUpDeadLetters } from '@/components/form/set-up-dead-letters'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import { hasErrorHeaders } from '@/lib/domain/catalog/error-handling'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { StoppingRecord } from './stopping-record'

interface FailedTaskRecordProps {
  connector: ConnectorDetail
  task: number
  traffic: TrafficView
}

/** The record that stopped a sink's task or, at its first failed task, the offer to keep such records. */
export function FailedTaskRecord({ connector, task, traffic }: FailedTaskRecordProps): ReactNode {
  const { cluster, name, config, tasks } = connector
  if (deadLetterTopicOf(config) && hasErrorHeaders(config))
    return (
      <StoppingRecord
        address={{ cluster, name }}
        task={task}
        traffic={traffic}
        refusal={blockedActions(connector).edit}
      />
    )
  return tasks.find(({ state }) => state === 'FAILED')?.id === task && <SetUpDeadLetters connector={connector} />
}
