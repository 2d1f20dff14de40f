import { useEffect, useRef, useState } from 'react'
import { callApi, isRefusal } from '@/components/ui/call-api'
import { operatingRoutes } from '@/lib/contract/routes/operating'
import type { BulkAction } from '@/lib/contract/schemas/actions'
import type { BulkResult } from '@/lib/contract/schemas/adoption'
import type { Selection } from '@/lib/contract/schemas/selection'

interface BulkRun {
  /** Undefined until the selection is known. Those still to do are `ready`. */
  results?: BulkResult[]
  phase: 'asking' | 'running' | 'over'
  error?: string
  run: (comment?: string) => Promise<void>
  /** Sends no further batch. */
  halt: () => void
}

/** A dry run turns the selection into names, so that what is acted on is what was listed. They go in batches. */
export function useBulkAction(action: BulkAction, connectors: Selection): BulkRun {
  const [results, setResults] = useState<BulkResult[]>()
  const [phase, setPhase] = useState<BulkRun['phase']>('asking')
  const [error, setError] = useState<string>()
  const halted = useRef(false)

  useEffect(() => {
    const body = { action, connectors, dryRun: true }
    void callApi(operatingRoutes.actOnConnectors, { body }).then((answer) =>
      answer.ok ? setResults(answer.data.items) : setError(answer.problem.detail),
    )
  }, [action, connectors])

  async function run(comment?: string): Promise<void> {
    const idOf = ({ cluster, name }: BulkResult): string => `${cluster}/${name}`
    const todo = results?.filter(({ outcome }) => outcome === 'ready') ?? []
    const size = action.startsWith('restart') ? 8 : 100
    setPhase('running')
    while (todo.length > 0 && !halted.current) {
      const batch = todo.splice(0, size)
      const body = { action, comment, connectors: batch.map(({ cluster, name }) => ({ cluster, name })) }
      const answer = await callApi(operatingRoutes.actOnConnectors, { body })
      const items = answer.ok
        ? answer.data.items
        : batch.map((each): BulkResult => ({
            ...each,
            outcome: isRefusal(answer.problem) ? 'refused' : 'unknown',
            message: answer.problem.detail,
          }))
      const byId = new Map(items.map((each) => [idOf(each), each]))
      setResults((all) => all?.map((each) => byId.get(idOf(each)) ?? each))
      if (!answer.ok) break
    }
    setPhase('over')
  }

  return { results, phase, error, run, halt: () => void (halted.current = true) }
}
