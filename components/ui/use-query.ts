import { usePathname, useRouter, useSearchParams } from 'next/navigation'
import { withQuery } from '@/lib/contract/paths'

/** One parameter of the URL. Changing it goes back to the first page of results. */
export function useQuery(param: string): [string | null, (value: string | null) => void] {
  const router = useRouter()
  const pathname = usePathname()
  const params = useSearchParams()
  const set = (value: string | null): void =>
    router.replace(withQuery(pathname, location.search, { [param]: value, cursor: null }), { scroll: false })
  return [params.get(param), set]
}
