'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { useApi, useCall } from '@/components/ui/use-api'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import { deadLetterRoutes } from '@/lib/contract/routes/dead-letters'
import { requestPath } from '@/lib/contract/schemas/request'
import { deadLetterTopicOf, NO_FREE_NAME } from '@/lib/domain/catalog/dead-letter-topic'
import {
  hasErrorHeaders,
  skipsErrors,
  withDeadLetterTopic,
  withErrorHeaders,
} from '@/lib/domain/catalog/error-handling'
import type { ConnectorDetail } from '@/lib/domain/connector/view'

/** Gives a sink a dead-letter topic with error headers. It is an ordinary save, so policy, review and history apply. */
export function SetUpDeadLetters({ connector }: { connector: ConnectorDetail }): ReactNode {
  const { cluster, name, config, revision, refusals } = connector
  const router = useRouter()
  const [params, own] = [{ cluster, name }, deadLetterTopicOf(config)]
  const { data, error } = useApi(deadLetterRoutes.listDeadLetters, { params, query: {} }, { enabled: !own })
  const topic = own || data?.suggestedTopic || ''
  const label = own ? 'Add the cause as headers' : 'Set up a dead-letter topic'
  const body = { config: withErrorHeaders(withDeadLetterTopic(config, topic)), comment: label }
  const save = useCall(
    () => callApi(connectorRoutes.saveConnector, { params, body, ifMatch: revision }),
    (saved) => (saved.status === 202 ? router.push(requestPath(saved.data.id)) : router.refresh()),
  )
  if (own && hasErrorHeaders(config)) return null

  const refusal = revision === null ? 'Patchbay does not manage this connector.' : refusals.edit
  const failure = save.error ?? error
  return (
    <Alert
      tone="info"
      title={own ? 'Its dead letters do not say why they failed' : 'This sink keeps no copy of a record that fails'}
      action={
        topic && (
          <Button loading={save.isPending} disabledReason={refusal} onClick={() => save.mutate()}>
            {label}
          </Button>
        )
      }
    >
      {topic && (
        <p>
          Kafka Connect will copy each one to <code className="break-all">{topic}</code> with its cause. The sink
          restarts, and{' '}
          {skipsErrors(config)
            ? 'goes on skipping failed records. Some plugins then also skip, and copy, whatever they cannot deliver in an outage.'
            : 'still stops at a failed record.'}
        </p>
      )}
      {data && !topic && <p>{NO_FREE_NAME}</p>}
      {failure && (
        <p role="alert" className="mt-1 font-medium text-danger">
          {failure.detail}
        </p>
      )}
    </Alert>
  )
}
