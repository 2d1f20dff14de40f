import { useRouter } from 'next/navigation'
import type { ApiFailure } from '@/components/ui/call-api'
import { useCall } from '@/components/ui/use-api'
import { requestPath } from '@/lib/contract/schemas/request'

type Answer = { ok: true } & ({ status: 202; data: { id: string } } | { status: 200 })

/** Starts a run, which the connector's pages then show, or leads to the request that waits for its review. */
export function useOrder(call: () => Promise<Answer | ApiFailure>, onStarted: () => void) {
  const router = useRouter()
  return useCall(call, (answer) => {
    if (answer.status === 202) return router.push(requestPath(answer.data.id))
    onStarted()
    router.refresh()
    scrollTo(0, 0)
  })
}
