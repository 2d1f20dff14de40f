'use client'

import { useEffect, useState, type ReactNode } from 'react'
import { Card } from '@/components/ui/panel'
import { useApi } from '@/components/ui/use-api'
import { catalogRoutes } from '@/lib/contract/routes/catalog'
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
  useEffect(forgetPrefill, [])
  const input = { params: { cluster }, body: { config: prefill?.config ?? {} } }
  const { data, error } = useApi(catalogRoutes.matchCard, input, { enabled: Boolean(prefill) })

  if (!prefill) {
    return (
      <NoForm title="There is no config to start from" back={back}>
        A config may hold secrets, so it is forgotten when the page reloads. Import it again.
      </NoForm>
    )
  }
  if (!data && !error) return <Card className="h-96 p-5 text-muted">Finding its form…</Card>
  const bound = data ? (data.match ?? undefined) : recognise(prefill.config)
  return <ConnectorForm cluster={cluster} start={prefill} bound={bound} options={options} cancelHref={back.href} />
}
