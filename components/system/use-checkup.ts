import { useEffect, useRef, useState } from 'react'
import { z } from 'zod'
import { useStreamStatus } from '@/components/shell/live'
import { useLiveAnswer } from '@/components/shell/use-live-answer'
import { callApi, type ApiResult } from '@/components/ui/call-api'
import { checkupSchema, findingSchema, type Checkup, type Finding } from '@/lib/contract/schemas/checkup'
import { clusterSchema, type Cluster } from '@/lib/contract/schemas/cluster'

const RECHECK_MS = 60_000

const clustersSchema = z.object({ items: z.array(clusterSchema) })
const incidentsSchema = z.object({ items: z.array(findingSchema) })

/** What the banners show. */
export interface Situation {
  clusters: Cluster[]
  incidents: Finding[]
}

/**
 * The doctor's answer, asked for again each minute while the tab is in view. When a banner or the server comes or goes,
 * the old answer is known to be out of date, so there is none until the next has come.
 */
export function useCheckup(initial: Situation): { result?: ApiResult<Checkup>; checkAgain: () => void } {
  const clusters = useLiveAnswer('/api/v1/clusters', clustersSchema, { items: initial.clusters }).items
  const incidents = useLiveAnswer('/api/v1/incidents', incidentsSchema, { items: initial.incidents }).items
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
        const result = await callApi('/api/v1/doctor', { schema: checkupSchema })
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
