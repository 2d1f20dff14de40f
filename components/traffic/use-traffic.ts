import { useApi } from '@/components/ui/use-api'
import { trafficRoutes } from '@/lib/contract/routes/traffic'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import type { ConnectorKey } from '@/lib/domain/connector/key'

/** Asking more often than the server samples keeps a page within a few seconds of each sample. */
const LONGEST_WAIT_SECONDS = 3

/** Asks again and again while the tab is visible. */
export function useTraffic({ cluster, name }: ConnectorKey, initial: TrafficView): TrafficView {
  const { data = initial, error } = useApi(
    trafficRoutes.getTraffic,
    { params: { cluster, name } },
    {
      initialData: initial,
      refetchOnMount: false,
      refetchInterval: Math.min(initial.sampleSeconds, LONGEST_WAIT_SECONDS) * 1000,
      refetchOnWindowFocus: true,
      timeoutMs: 10_000,
    },
  )
  if (!error) return data
  const problem = error.status === 0 ? 'Patchbay did not answer.' : error.detail
  return { ...data, perSecond: null, deadLetters: null, topics: [], problem }
}
