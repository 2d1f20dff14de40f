import { useRouter } from 'next/navigation'
import { useState, useTransition } from 'react'
import { callApi } from '@/components/ui/call-api'
import { operatingRoutes } from '@/lib/contract/routes/operating'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { QuietAllowance } from '@/lib/domain/connector/warning'

export function useSaveQuiet(params: ConnectorKey) {
  const router = useRouter()
  const [saving, startSaving] = useTransition()
  const [failure, setFailure] = useState<string>()

  function save(body: QuietAllowance, onSaved?: () => void): void {
    startSaving(async () => {
      const result = await callApi(operatingRoutes.setQuiet, { params, body })
      setFailure(result.ok ? undefined : result.problem.detail)
      if (result.ok) onSaved?.()
      startSaving(() => router.refresh())
    })
  }
  return { save, saving, failure }
}
