import { useApi } from '@/components/ui/use-api'
import { operatingRoutes } from '@/lib/contract/routes/operating'
import type { LagView } from '@/lib/contract/schemas/lag'
import type { ConnectorKey } from '@/lib/domain/connector/key'

/** Asks again as often as the server samples, while the tab is visible. */
export function useLag({ cluster, name }: ConnectorKey, initial: LagView): LagView {
  const { data = initial, error } = useApi(
    operatingRoutes.getLag,
    { params: { cluster, name } },
    {
      initialData: initial,
      refetchOnMount: false,
      refetchInterval: initial.sampleSeconds * 1000,
      refetchOnWindowFocus: true,
      timeoutMs: 10_000,
    },
  )
  if (!error) return data
  return {
    ...data,
    total: null,
    partitions: [],
    problem: error.status === 0 ? 'Patchbay did not answer.' : error.detail,
  }
}
