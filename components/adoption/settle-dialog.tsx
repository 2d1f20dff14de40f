'use client'

import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { callApi, type ApiProblem } from '@/components/ui/call-api'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { FormDialog } from '@/components/ui/form-dialog'
import { adoptionRoutes } from '@/lib/contract/routes/adoption'
import type { Settle } from '@/lib/contract/schemas/adoption'
import type { Config } from '@/lib/domain/connector/config'
import type { Connector } from '@/lib/domain/connector/view'
import { MaskedFields } from './masked-fields'

export const SETTLEMENTS: Record<Settle['action'], { verb: string; effect: string }> = {
  take: {
    verb: 'Take Connect’s',
    effect: 'The registry takes the config and run state that Kafka Connect has. Nothing restarts.',
  },
  overwrite: {
    verb: 'Overwrite',
    effect:
      'The connector in Kafka Connect restarts with the registry’s config and its own offsets. The config that it has there is lost.',
  },
  drop: {
    verb: 'Drop the record',
    effect: 'The record leaves the registry. The connector in Kafka Connect stays as it is, unmanaged.',
  },
  restore: { verb: 'Restore', effect: 'The record that was last applied goes back into the registry.' },
}

export interface Settling extends Pick<Connector, 'cluster' | 'name' | 'revision'> {
  action: Settle['action']
}

export function SettleDialog({ action, revision, onClose, ...address }: Settling & { onClose: () => void }): ReactNode {
  const router = useRouter()
  const [busy, setBusy] = useState(false)
  const [problem, setProblem] = useState<ApiProblem>()
  const [secrets, setSecrets] = useState<Config>({})
  const { verb, effect } = SETTLEMENTS[action]
  const title = `${verb}: ${address.name}`
  const call = () =>
    callApi(adoptionRoutes.settleConnector, { params: address, body: { action, secrets }, ifMatch: revision })

  async function submit(): Promise<void> {
    setBusy(true)
    const answer = await call()
    setBusy(false)
    if (!answer.ok) return setProblem(answer.problem)
    onClose()
    router.refresh()
  }

  if (action === 'overwrite')
    return <ConfirmDialog {...{ title, verb, call, onClose }} description={effect} phrase={address.name} />

  const masked = action === 'take' ? (problem?.errors.map(({ key }) => key) ?? []) : []
  return (
    <FormDialog {...{ title, verb, busy, onClose }} description={effect} onSubmit={submit}>
      {problem && <Alert tone="danger">{problem.detail}</Alert>}
      <MaskedFields
        keys={[...new Set([...Object.keys(secrets), ...masked])].filter((key) => key !== 'connector.class').sort()}
        values={secrets}
        onChange={setSecrets}
      />
    </FormDialog>
  )
}
