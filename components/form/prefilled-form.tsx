'use client'

import { useEffect, useState, type ReactNode } from 'react'
import { z } from 'zod'
import { callApi } from '@/components/ui/call-api'
import { Card } from '@/components/ui/panel'
import { clusterApiPath } from '@/lib/contract/paths'
import type { BoundCard } from '@/lib/domain/catalog/card'
import { recognise } from '@/lib/domain/catalog/catalog'
import { ConnectorForm } from './connector-form'
import type { FormOptions } from './editing'
import { NoForm } from './no-form'
import { forgetPrefill, waitingPrefill } from './open-in-form'

const outline = z.object({
  card: z.object({ fields: z.array(z.unknown()) }),
  binding: z.object({ rules: z.array(z.unknown()) }),
})
const matchSchema = z.object({ match: z.custom<BoundCard>((value) => outline.safeParse(value).success).nullable() })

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
    void callApi(`${clusterApiPath(cluster)}/card`, { method: 'POST', body: { config }, schema: matchSchema }).then(
      (result) => setMatch({ bound: result.ok ? (result.data.match ?? undefined) : recognise(config) }),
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
