import {
  QueryClient,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query'
import type { RouteData, RouteInput } from '@/lib/contract/client'
import type { Route } from '@/lib/contract/route'
import { callApi, type ApiFailure, type ApiProblem } from './call-api'

/** A query reads when it is mounted and when its input changes, and keeps no answer that nothing shows. */
export const createQueryClient = (): QueryClient =>
  new QueryClient({
    defaultOptions: {
      mutations: { gcTime: 1000, networkMode: 'always' },
      queries: {
        gcTime: 0,
        retry: false,
        networkMode: 'always',
        refetchOnWindowFocus: false,
        structuralSharing: false,
      },
    },
  })

interface UseApiOptions<Data> extends Omit<UseQueryOptions<Data, ApiProblem>, 'queryKey' | 'queryFn'> {
  /** Waits so long before it asks, so that typing sends one request. */
  delayMs?: number
  timeoutMs?: number
  /** It asks again whenever this changes. */
  stamp?: unknown
}

/** A route's answer as a TanStack query, whose `error` is the problem. */
export function useApi<R extends Route>(
  route: R,
  input: RouteInput<R>,
  { delayMs, timeoutMs, stamp, ...options }: UseApiOptions<RouteData<R>> = {},
): UseQueryResult<RouteData<R>, ApiProblem> {
  return useQuery({
    ...options,
    queryKey: [route.path, input, stamp],
    async queryFn({ signal }) {
      if (delayMs) await new Promise((resolve) => setTimeout(resolve, delayMs))
      const deadline = timeoutMs ? AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]) : signal
      const result = await callApi(route, input, deadline)
      // TanStack Query takes undefined for a mistake, so this is for routes that answer with JSON.
      return result.ok ? result.data : Promise.reject(result.problem)
    },
  })
}

/** A call that a person starts, as a TanStack mutation whose `error` is the problem. */
export function useCall<Answer extends { ok: true }, Input = void>(
  call: (input: Input) => Promise<Answer | ApiFailure>,
  onSuccess?: (answer: Answer) => void,
): UseMutationResult<Answer, ApiProblem, Input> {
  const mutationFn = (input: Input): Promise<Answer> =>
    call(input).then((answer) => (answer.ok ? answer : Promise.reject(answer.problem)))
  return useMutation({ mutationFn, onSuccess })
}
