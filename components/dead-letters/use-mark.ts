import { useQueryClient } from '@tanstack/react-query'
import { callApi } from '@/components/ui/call-api'
import { useCall } from '@/components/ui/use-api'
import { deadLetterRoutes } from '@/lib/contract/routes/dead-letters'
import { trafficRoutes } from '@/lib/contract/routes/traffic'
import type { Marking } from '@/lib/contract/schemas/dead-letters'
import type { ConnectorKey } from '@/lib/domain/connector/key'

/** Marks dead letters, and then reads the list and the count again. */
export function useMark(params: ConnectorKey) {
  const client = useQueryClient()
  return useCall(
    (body: Marking) => callApi(deadLetterRoutes.markDeadLetters, { params, body }),
    () => {
      for (const { path } of [deadLetterRoutes.listDeadLetters, trafficRoutes.getTraffic])
        void client.invalidateQueries({ queryKey: [path] })
    },
  )
}
