'use client'

import { Check, RotateCw } from 'lucide-react'
import { useEffect, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { callApi, isRefusal } from '@/components/ui/call-api'
import { NoticeDialog } from '@/components/ui/dialog'
import { useCall } from '@/components/ui/use-api'
import { operatingRoutes } from '@/lib/contract/routes/operating'
import type { ConnectorKey } from '@/lib/domain/connector/key'

const CONFIRMED_MS = 4000

interface RestartButtonProps extends ConnectorKey {
  scope: 'all' | 'failed' | number
  refusal: string | null
}

export function RestartButton({ scope, refusal, ...address }: RestartButtonProps): ReactNode {
  const { mutate, reset, isPending, isSuccess, error } = useCall(() =>
    callApi(operatingRoutes.restartConnector, { params: address, body: { scope } }),
  )
  const one = typeof scope === 'number'
  const label = one ? `Restart task ${scope}` : `Restart ${scope}`

  useEffect(() => {
    if (!isSuccess) return
    const timer = setTimeout(reset, CONFIRMED_MS)
    return () => clearTimeout(timer)
  }, [isSuccess, reset])

  return (
    <>
      <Button
        size="sm"
        variant={one ? 'ghost' : undefined}
        aria-label={label}
        title={one && !refusal ? label : undefined}
        className={one ? '-my-1.5' : undefined}
        loading={isPending}
        disabledReason={refusal}
        onClick={() => mutate()}
      >
        {isSuccess ? <Check aria-hidden className="text-success" /> : <RotateCw aria-hidden />}
        {!one && label}
      </Button>
      <span aria-live="polite" className="sr-only">
        {isSuccess && 'Kafka Connect has accepted the restart.'}
      </span>
      {error && (
        <NoticeDialog
          title={`The restart ${isRefusal(error) ? 'did not go through' : 'was not confirmed'}`}
          description={error.detail}
          onClose={reset}
        />
      )}
    </>
  )
}
