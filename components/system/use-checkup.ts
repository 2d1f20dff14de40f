import { useEffect, useRef, useState } from 'react'
import { useStreamStatus } from '@/components/shell/live'
import { useLiveAnswer } from '@/components/shell/use-live-answer'
import { callApi, type ApiResult } from '@/components/ui/call-api'
import { clusterRoutes } from '@/lib/contract/routes/clusters'
import { serviceRoutes } from '@/lib/contract/routes/service'
import type { Checkup, Finding } from '@/lib/contract/schemas/checkup'
import type { Cluster } from '@/lib/contract/schemas/cluster'

const RECHECK_MS = 60_000

/** What the banners show. */
export interface BannerState {
  clusters: Cluster[]
  incidents: Finding[]
}

/**
 * The doctor's answer, asked for again each minute while the tab is in view. When a banner or the server comes or goes,
 * the old answer is known to be out of date, so there is none until the next has come.
 */
export function useCheckup(initial: BannerState): { result?: ApiResult<Checkup>; checkAgain: () => void } {
  const clusters = useLiveAnswer(clusterRoutes.listClusters, {})?.items ?? initial.clusters
  const incidents = useLiveAnswer(serviceRoutes.listIncidents, {})?.items ?? initial.incidents
  const lost = useStreamStatus() === 'lost'
  const [round, setRound] = useState(0)
  const [answer, setAnswer] = useState<{ occasion: string; result: ApiResult<Checkup> }>()
  const occasion = [
    round,
    lost,
    ...clusters.map(({ condition }) => condition),
    ...incidents.map(({ check, subject }) => check + subject),
  ].join()
  // The server shares an examination that is under way, and that one may have begun before the change.
  const queue = useRef(Promise.resolve())

  useEffect(() => {
    let over = false
    let timer: ReturnType<typeof setTimeout> | undefined
    function check(): void {
      queue.current = queue.current.then(async () => {
        if (over || document.hidden) return
        const result = await callApi(serviceRoutes.examine, {})
        if (over) return
        setAnswer({ occasion, result })
        clearTimeout(timer)
        timer = setTimeout(check, RECHECK_MS)
      })
    }
    check()
    document.addEventListener('visibilitychange', check)
    return () => {
      over = true
      clearTimeout(timer)
      document.removeEventListener('visibilitychange', check)
    }
  }, [occasion])

  return { result: answer?.occasion === occasion ? answer.result : undefined, checkAgain: () => setRound(round + 1) }
}
