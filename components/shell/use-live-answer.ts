import { useQueryClient } from '@tanstack/react-query'
import { useApi } from '@/components/ui/use-api'
import type { RouteData, RouteInput } from '@/lib/contract/client'
import type { Route } from '@/lib/contract/route'
import { useChanges } from './live'

/**
 * The route's answer, read whenever anything may have changed, and undefined until then. It is for what every page
 * shows, since refreshing the page would disturb a form.
 */
export function useLiveAnswer<R extends Route>(route: R, input: RouteInput<R>): RouteData<R> | undefined {
  const client = useQueryClient()
  const { data, refetch } = useApi(route, input, {
    enabled: false,
    // A change is not announced twice, so a read that was lost on its way is made again.
    retry: (_, { status }) => status < 400 || status >= 500,
    retryDelay: 2000,
  })
  useChanges((changed) => {
    // A read that is under way may have begun before the change.
    if (changed === 'all') void client.cancelQueries({ queryKey: [route.path, input] }).then(() => refetch())
  })
  return data
}
