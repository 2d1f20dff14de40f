import { useRouter } from 'next/navigation'
import { useEffect, useEffectEvent, useState } from 'react'
import { landingPath } from '@/components/requests/landing-path'
import { callApi } from '@/components/ui/call-api'
import { dryRunOf } from '@/lib/contract/client'
import { reviewRoutes } from '@/lib/contract/routes/review'
import type { Promotion, PromotionPreview } from '@/lib/contract/schemas/promotion'
import type { ConnectorKey } from '@/lib/domain/connector/key'

export type Adjustments = Required<Pick<Promotion, 'keep' | 'values'>>

interface Promoting {
  adjustments: Adjustments
  adjust: (adjustments: Adjustments) => void
  preview?: PromotionPreview
  /** The preview is of the present adjustments. */
  fresh: boolean
  busy: boolean
  failure?: string
  check: () => Promise<void>
  promote: (comment?: string) => Promise<void>
}

export function usePromotion(source: ConnectorKey, to: string): Promoting {
  const router = useRouter()
  const [adjustments, adjust] = useState<Adjustments>({ keep: {}, values: {} })
  const [seen, setSeen] = useState<{ preview: PromotionPreview; of?: Adjustments }>()
  const [busy, setBusy] = useState(true)
  const [failure, setFailure] = useState<string>()

  async function load(): Promise<void> {
    const body = { to, ...adjustments, dryRun: true }
    const result = await callApi(dryRunOf(reviewRoutes.promoteConnector), { params: source, body })
    setBusy(false)
    setFailure(result.ok ? undefined : result.problem.detail)
    if (result.ok) setSeen({ preview: result.data, of: adjustments })
  }
  const start = useEffectEvent(() => void Promise.resolve().then(load))
  useEffect(() => start(), [])

  async function promote(comment?: string): Promise<void> {
    if (!seen) return
    setBusy(true)
    const { sourceRevision, targetRevision } = seen.preview
    const result = await callApi(reviewRoutes.promoteConnector, {
      params: source,
      body: { to, ...adjustments, sourceRevision, targetRevision, comment },
    })
    if (result.ok) return router.push(landingPath(result, { cluster: to, name: source.name }))
    setBusy(false)
    setFailure(result.problem.detail)
    setSeen({ preview: seen.preview })
  }

  function check(): Promise<void> {
    setBusy(true)
    return load()
  }

  return { adjustments, adjust, preview: seen?.preview, fresh: seen?.of === adjustments, busy, failure, check, promote }
}
