import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query'
import { callApi, type ApiProblem } from '@/components/ui/call-api'
import { recordRoutes } from '@/lib/contract/routes/records'
import type { RecordsPage } from '@/lib/contract/schemas/records'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { KEPT_RECORDS, shownOf, withNewer, type ShownRecords } from './follow'
import type { RecordsSearch } from './query'

const FOLLOW_MS = 1500

/**
 * The browser asks for the records, so neither a prefetch nor a refresh of the page counts as a look at them.
 * Following asks only while the tab is visible, and what it has shown stays when it is turned off.
 */
export function useRecords(
  params: ConnectorKey,
  { follow, ...query }: RecordsSearch,
): UseQueryResult<ShownRecords, ApiProblem> {
  const client = useQueryClient()
  return useQuery({
    queryKey: [recordRoutes.getRecords.path, params, query],
    refetchOnReconnect: false,
    refetchInterval: ({ state }) => (follow && state.error?.status !== 403 ? FOLLOW_MS : false),
    async queryFn({ queryKey, signal }) {
      async function read(query: RecordsSearch & { limit?: number }): Promise<RecordsPage> {
        const result = await callApi(recordRoutes.getRecords, { params, query }, signal)
        return result.ok ? result.data : Promise.reject(result.problem)
      }
      const shown = follow && client.getQueryData<ShownRecords>(queryKey)
      if (!shown || shown.items.length === 0) return shownOf(await read(query))
      const newer = await read({ cursor: shown.newer, limit: KEPT_RECORDS })
      if (newer.caughtUp) return withNewer(shown, newer)
      return shownOf(await read({ topic: query.topic, partition: query.partition }), true)
    },
  })
}
