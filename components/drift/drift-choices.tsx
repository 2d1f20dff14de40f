'use client'

import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { KeyMessages } from '@/components/requests/check-messages'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { callApi, type ApiProblem } from '@/components/ui/call-api'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { operatingRoutes } from '@/lib/contract/routes/operating'
import { requestPath } from '@/lib/contract/schemas/request'
import type { ConnectorDetail, DriftKind } from '@/lib/domain/connector/view'

type DriftChoice = 'restore' | 'accept'
type Props = Pick<ConnectorDetail, 'cluster' | 'name' | 'revision' | 'state' | 'drift' | 'refusals'> & {
  kind: DriftKind
}

export function DriftChoices({ kind, revision, state, drift, refusals, ...address }: Props): ReactNode {
  const router = useRouter()
  const [busy, setBusy] = useState<DriftChoice>()
  const [problem, setProblem] = useState<ApiProblem>()
  const [confirming, setConfirming] = useState(false)

  const send = (choice: DriftChoice) => {
    const input = { params: address, body: { kind, changes: drift }, ifMatch: revision }
    return choice === 'accept'
      ? callApi(operatingRoutes.acceptDrift, input)
      : callApi(operatingRoutes.restoreDrift, input)
  }

  async function choose(choice: DriftChoice): Promise<void> {
    setBusy(choice)
    const result = await send(choice)
    setBusy(undefined)
    setProblem(result.ok ? undefined : result.problem)
    if (result.ok && result.status === 202) router.push(requestPath(result.data.id))
    else router.refresh()
  }

  const meaning = {
    config:
      "Restore puts the registry's config back. Accept saves Connect's as a new revision, within policy and review.",
    deleted: 'Restore creates it again from the registry. Accept deletes it from the registry too.',
    state: `Restore sets it back to ${state}. Accept takes the run state that it has in Connect.`,
  }[kind]

  return (
    <div className="space-y-3 px-4 py-3 sm:px-5">
      <div className="flex flex-wrap items-center gap-2">
        <p className="grow basis-64 text-[13px] text-muted">{meaning}</p>
        <Button
          loading={busy === 'restore'}
          disabled={Boolean(busy)}
          disabledReason={refusals.edit}
          onClick={() => choose('restore')}
        >
          Restore
        </Button>
        <Button
          loading={busy === 'accept'}
          disabled={Boolean(busy)}
          disabledReason={kind === 'deleted' ? refusals.delete : refusals.edit}
          onClick={() => (kind === 'deleted' ? setConfirming(true) : choose('accept'))}
        >
          Accept
        </Button>
      </div>
      {problem && (
        <Alert tone="danger" title={problem.errors.length > 0 ? 'This config cannot be accepted' : undefined}>
          {problem.errors.length === 0 && problem.detail}
          <KeyMessages messages={problem.errors} />
        </Alert>
      )}
      {confirming && (
        <ConfirmDialog
          title="Accept the deletion?"
          description="It is gone from Kafka Connect already. This deletes its record from the registry."
          phrase={address.name}
          verb="Delete"
          call={() => send('accept')}
          onClose={() => setConfirming(false)}
        />
      )}
    </div>
  )
}
