'use client'

import { useEffect, useState, type ReactNode } from 'react'
import { callApi } from '@/components/ui/call-api'
import { Card } from '@/components/ui/panel'
import { catalogRoutes } from '@/lib/contract/routes/catalog'
import type { BoundCard } from '@/lib/domain/catalog/card'
import { recognise } from '@/lib/domain/catalog/catalog'
import { ConnectorForm } from './connector-form'
import type { FormOptions } from './editing'
import { NoForm } from './no-form'
import { forgetPrefill, waitingPrefill } from './open-in-form'

interface PrefilledFormProps {
  cluster: string
  options: FormOptions
  back: { href: string }
}

export function PrefilledForm({ cluster, options, back }: PrefilledFormProps): ReactNode {
  const [prefill] = useState(() => waitingPrefill(cluster))
  const [match, setMatch] = useState<{ bound?: BoundCard }>()
  useEffect(() => {
    if (!prefill) return
    forgetPrefill()
    const { config } = prefill
    void callApi(catalogRoutes.matchCard, { params: { cluster }, body: { config } }).then((result) =>
      setMatch({ bound: result.ok ? (result.data.match ?? undefined) : recognise(config) }),
    )
  }, [cluster, prefill])

  if (!prefill) {
    return (
      <NoForm title="There is no config to start from" back={back}>
        A config may hold secrets, so it is forgotten when the page reloads. Import it again.
      </NoForm>
    )
  }
  if (!match) return <Card className="h-96 p-5 text-muted">Finding its form…</Card>
  return (
    <ConnectorForm cluster={cluster} start={prefill} bound={match.bound} options={options} cancelHref={back.href} />
  )
}
