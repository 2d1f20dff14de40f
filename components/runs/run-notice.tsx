'use client'

import { useQueryClient } from '@tanstack/react-query'
import { useEffect, useState, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button, RemoveButton } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { RelativeTime } from '@/components/ui/relative-time'
import { useCall } from '@/components/ui/use-api'
import { deadLetterRoutes } from '@/lib/contract/routes/dead-letters'
import { runRoutes } from '@/lib/contract/routes/runs'
import type { RunView } from '@/lib/contract/schemas/runs'
import type { ConnectorKey } from '@/lib/domain/connector/key'

const STATES = {
  running: { words: 'is under way', tone: 'info' },
  done: { words: 'is done', tone: 'success' },
  partial: { words: 'has ended in part', tone: 'warning' },
  failed: { words: 'did not succeed', tone: 'danger' },
} as const

interface RunNoticeProps {
  address: ConnectorKey
  run: RunView
  /** Why the caller may not cancel it. */
  refusal: string | null
}

/** A connector's latest resend, set-aside or backfill. */
export function RunNotice({ address, run, refusal }: RunNoticeProps): ReactNode {
  const { id, kind, state, message, author, cancelled, createdAt, endedAt } = run
  const [dismissed, setDismissed] = useState<string>()
  const { mutate, isPending, error } = useCall(() => callApi(runRoutes.cancelRun, { params: { ...address, run: id } }))
  const client = useQueryClient()
  // A dead letter that has failed again changes no count, so nothing else would read the list again.
  useEffect(() => {
    if (endedAt) void client.invalidateQueries({ queryKey: [deadLetterRoutes.listDeadLetters.path] })
  }, [client, endedAt])
  if (dismissed === id) return null
  const { words, tone } = STATES[state]
  return (
    <Alert
      role="status"
      className="mb-5"
      tone={tone}
      title={`The ${kind} ${words}`}
      action={
        state === 'running' ? (
          <Button size="sm" loading={isPending || cancelled} disabledReason={refusal} onClick={() => mutate()}>
            Cancel it
          </Button>
        ) : (
          <RemoveButton label="Dismiss" onClick={() => setDismissed(id)} />
        )
      }
    >
      {message} Started by {author}, <RelativeTime time={createdAt} />. {error?.detail}
    </Alert>
  )
}
