'use client'

import { Check, RotateCw } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { callApi, isRefusal, type ApiProblem } from '@/components/ui/call-api'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { operatingRoutes } from '@/lib/contract/routes/operating'
import type { ConnectorKey } from '@/lib/domain/connector/key'

const CONFIRMED_MS = 4000

interface RestartButtonProps extends ConnectorKey {
  scope: 'all' | 'failed' | number
  refusal: string | null
}

export function RestartButton({ scope, refusal, ...address }: RestartButtonProps): ReactNode {
  const [phase, setPhase] = useState<'idle' | 'asking' | 'accepted'>('idle')
  const [problem, setProblem] = useState<ApiProblem>()
  const one = typeof scope === 'number'
  const label = one ? `Restart task ${scope}` : `Restart ${scope}`

  useEffect(() => {
    if (phase !== 'accepted') return
    const timer = setTimeout(() => setPhase('idle'), CONFIRMED_MS)
    return () => clearTimeout(timer)
  }, [phase])

  async function restart(): Promise<void> {
    setPhase('asking')
    const result = await callApi(operatingRoutes.restartConnector, { params: address, body: { scope } })
    setPhase(result.ok ? 'accepted' : 'idle')
    if (!result.ok) setProblem(result.problem)
  }

  return (
    <>
      <Button
        size="sm"
        variant={one ? 'ghost' : undefined}
        aria-label={label}
        title={one && !refusal ? label : undefined}
        className={one ? '-my-1.5' : undefined}
        loading={phase === 'asking'}
        disabledReason={refusal}
        onClick={restart}
      >
        {phase === 'accepted' ? <Check aria-hidden className="text-success" /> : <RotateCw aria-hidden />}
        {!one && label}
      </Button>
      <span aria-live="polite" className="sr-only">
        {phase === 'accepted' && 'Kafka Connect has accepted the restart.'}
      </span>
      {problem && (
        <Dialog
          open
          onOpenChange={() => setProblem(undefined)}
          title={`The restart ${isRefusal(problem) ? 'did not go through' : 'was not confirmed'}`}
          description={problem.detail}
        >
          <DialogActions>
            <Button onClick={() => setProblem(undefined)}>OK</Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  )
}
