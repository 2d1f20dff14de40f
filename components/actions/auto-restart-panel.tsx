'use client'

import { useRouter } from 'next/navigation'
import { useOptimistic, useState, useSyncExternalStore, useTransition, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { callApi } from '@/components/ui/call-api'
import { Switch } from '@/components/ui/input'
import { Panel } from '@/components/ui/panel'
import { RelativeTime } from '@/components/ui/relative-time'
import { operatingRoutes } from '@/lib/contract/routes/operating'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { AutoRestart } from '@/lib/domain/connector/view'

function everySecond(tick: () => void): () => void {
  const timer = setInterval(tick, 1000)
  return () => clearInterval(timer)
}

function Countdown({ time }: { time: string }): ReactNode {
  const read = (): string => {
    const seconds = Math.ceil((Date.parse(time) - Date.now()) / 1000)
    if (seconds <= 0) return 'any moment'
    return seconds < 120 ? `in ${seconds} s` : `in ${Math.round(seconds / 60)} min`
  }
  return (
    <time dateTime={time} suppressHydrationWarning>
      {useSyncExternalStore(everySecond, read, read)}
    </time>
  )
}

type Props = ConnectorKey & { restarts: AutoRestart; refusal: string | null; frozen: boolean; consumes: boolean }

export function AutoRestartPanel({ restarts, refusal, frozen, consumes, ...address }: Props): ReactNode {
  const { available, count, lastAt, nextAt } = restarts
  const router = useRouter()
  const [enabled, showEnabled] = useOptimistic(restarts.enabled)
  const [saving, startSaving] = useTransition()
  const [failure, setFailure] = useState<string>()
  const obstacle = available ? refusal : `The settings switch it off on ${address.cluster}.`

  function save(wanted: boolean): void {
    if (saving) return
    startSaving(async () => {
      showEnabled(wanted)
      const result = await callApi(operatingRoutes.setAutoRestart, { params: address, body: { enabled: wanted } })
      setFailure(result.ok ? undefined : result.problem.detail)
      startSaving(() => router.refresh())
    })
  }

  return (
    <Panel
      title="Automatic restart"
      actions={
        <Switch
          aria-label="Restart automatically"
          checked={available && enabled}
          disabled={Boolean(obstacle)}
          onChange={({ target }) => save(target.checked)}
        />
      }
    >
      <div className="space-y-1 tabular-nums">
        {count > 0 && lastAt ? (
          <p>
            Restarted {count === 1 ? 'once' : `${count} times`}, last <RelativeTime time={lastAt} />.
          </p>
        ) : (
          <p className="text-muted">
            {frozen
              ? 'Nothing is restarted while the name is frozen.'
              : available && enabled
                ? `${consumes ? 'A task that fails to start' : 'Whatever fails'} is restarted, with growing delays.`
                : 'A failure waits for a person.'}
          </p>
        )}
        {consumes && available && enabled && (
          <p className="text-muted">A failure while reading waits for a person, since it may have lost items.</p>
        )}
        {nextAt && (
          <p>
            Next try <Countdown time={nextAt} />.
          </p>
        )}
        {obstacle && <p className="text-[13px] text-muted">{obstacle}</p>}
        {failure && <Alert tone="danger">{failure}</Alert>}
      </div>
    </Panel>
  )
}
