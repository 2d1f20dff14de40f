import { Check } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, useTransition, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { Card } from '@/components/ui/panel'
import { operatingRoutes } from '@/lib/contract/routes/operating'
import type { RunState } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'

export type ConnectorCondition = Pick<Connector, 'state' | 'sync' | 'health'>

export const isStopped = ({ sync, health }: ConnectorCondition): boolean => health === 'stopped' && sync !== 'pending'

interface StepProps {
  number: number
  title: string
  text: string
  done: boolean
  children?: ReactNode
}

function GuideStep({ number, title, text, done, children }: StepProps): ReactNode {
  return (
    <li className="flex items-start gap-3 p-4 sm:px-5">
      <span className="grid size-6 shrink-0 place-items-center rounded-full border text-xs tabular-nums">
        {done ? <Check role="img" aria-label="Done" className="size-3.5 text-success" /> : number}
      </span>
      <div className="min-w-0 flex-1">
        <p className="font-medium">{title}</p>
        <p aria-live="polite" className="text-[13px] text-muted">
          {text}
        </p>
      </div>
      {children}
    </li>
  )
}

interface StepsProps {
  address: ConnectorKey
  standing: ConnectorCondition
  refusals: Record<'operate' | 'stop', string | null>
  changed: boolean
  /** A stop begins the steps anew. */
  onStop: () => void
}

export function GuideSteps({ address, standing, refusals, changed, onStop }: StepsProps): ReactNode {
  const router = useRouter()
  const [asked, setAsked] = useState<RunState>()
  const [refreshing, startRefresh] = useTransition()
  const [error, setError] = useState<string>()
  const { state, sync, health } = standing
  const stopped = isStopped(standing)
  const stopping = state === 'stopped' && !stopped
  const resuming = state === 'running' && (sync === 'pending' || health === 'starting')
  const finished = changed && health === 'running'

  async function ask(wanted: RunState): Promise<void> {
    setAsked(wanted)
    const result = await callApi(operatingRoutes.setState, { params: address, body: { state: wanted } })
    setAsked(undefined)
    setError(result.ok ? undefined : result.problem.detail)
    if (result.ok && wanted === 'stopped') onStop()
    startRefresh(() => router.refresh())
  }
  const button = (wanted: RunState, verb: string, refusal: string | null): ReactNode => (
    <Button
      size="sm"
      loading={asked === wanted}
      disabled={refreshing}
      disabledReason={refusals.operate ?? refusal}
      onClick={() => ask(wanted)}
    >
      {verb}
    </Button>
  )
  const now = health === 'unknown' ? 'Its state is unknown.' : `It is ${health}.`

  return (
    <>
      <Card>
        <ol aria-label="Steps" className="grid max-lg:divide-y lg:grid-cols-3 lg:divide-x">
          <GuideStep
            number={1}
            title="Stop"
            done={stopped || finished}
            text={stopping ? 'Saved. Waiting for Kafka Connect to stop it.' : finished ? 'It was stopped.' : now}
          >
            {button('stopped', 'Stop', refusals.stop ?? (stopped ? 'It is already stopped.' : null))}
          </GuideStep>
          <GuideStep
            number={2}
            title="Change"
            done={changed}
            text={changed ? 'Kafka Connect has confirmed the change.' : 'History keeps the earlier offsets.'}
          />
          <GuideStep
            number={3}
            title="Resume"
            done={finished}
            text={
              resuming
                ? 'Saved. Waiting for Kafka Connect to start it.'
                : changed && !stopped
                  ? now
                  : 'It carries on from these offsets.'
            }
          >
            {button('running', 'Resume', state === 'running' && health === 'running' ? 'It is already running.' : null)}
          </GuideStep>
        </ol>
      </Card>
      {error && <Alert tone="danger">{error}</Alert>}
    </>
  )
}
