'use client'

import { ChevronRight, Wrench } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, useTransition, type ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { callApi } from '@/components/ui/call-api'
import { DiffTable } from '@/components/ui/diff-table'
import type { Fix } from '@/lib/base/problem'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import { requestPath } from '@/lib/contract/schemas/request'
import { diffConfigs } from '@/lib/domain/connector/diff'
import { applyFix, needsCure, type Hazard } from '@/lib/domain/connector/hazard'
import type { Connector } from '@/lib/domain/connector/view'

type Props = Pick<Connector, 'cluster' | 'name' | 'revision' | 'config' | 'hazards'> & { refusal: string | null }

/** One key can have several. */
const idOf = ({ key, message }: Hazard): string => `${key} ${message}`

/** The harmful settings of a stored connector. A cure is an ordinary save, so policy, review and history apply. */
export function Hazards({ hazards, config, revision, refusal, ...address }: Props): ReactNode {
  const router = useRouter()
  const [saving, startSaving] = useTransition()
  const [chosen, setChosen] = useState<string>()
  const [failure, setFailure] = useState<string>()
  if (hazards.length === 0) return null

  function cure(hazard: Hazard, fix: Fix): void {
    setChosen(idOf(hazard))
    startSaving(async () => {
      const body = { config: applyFix(config, hazard.key, fix), comment: fix.label }
      const result = await callApi(connectorRoutes.saveConnector, { params: address, body, ifMatch: revision })
      // A cure that changes an address needs the secrets typed again, for which only the form has a place.
      const advice = !result.ok && result.problem.status === 422 ? ' Edit offers the same cure in the form.' : ''
      setFailure(result.ok ? undefined : result.problem.detail + advice)
      startSaving(() =>
        result.ok && result.status === 202 ? router.push(requestPath(result.data.id)) : router.refresh(),
      )
    })
  }

  const title = needsCure(hazards) ? 'This connector has harmful settings' : 'What its settings risk'
  return (
    <Alert tone={needsCure(hazards) ? 'warning' : 'info'} title={title}>
      <ul aria-label="Harmful settings" className="divide-y text-[13px]">
        {hazards.map(({ fix, ...hazard }) => (
          <li key={idOf(hazard)} className="space-y-1.5 py-2.5 last:pb-0">
            <div className="flex flex-wrap items-start gap-x-6 gap-y-2">
              <p className="min-w-0 flex-1 basis-80">
                <code className="block text-xs font-medium">{hazard.key}</code>
                {hazard.message}
              </p>
              {fix && (
                <Button
                  size="sm"
                  loading={saving && chosen === idOf(hazard)}
                  disabled={saving}
                  disabledReason={refusal}
                  onClick={() => cure(hazard, fix)}
                >
                  <Wrench aria-hidden /> {fix.label}
                </Button>
              )}
            </div>
            {fix && (
              <details className="group">
                <summary className="flex w-fit list-none items-center gap-1 rounded-sm">
                  <ChevronRight aria-hidden className="size-3.5 transition-transform group-open:rotate-90" />
                  What it saves
                </summary>
                <div className="mt-2 rounded-lg border bg-surface">
                  <DiffTable changes={diffConfigs(config, applyFix(config, hazard.key, fix))} />
                </div>
              </details>
            )}
            {failure && chosen === idOf(hazard) && <Alert tone="danger">{failure}</Alert>}
          </li>
        ))}
      </ul>
    </Alert>
  )
}
