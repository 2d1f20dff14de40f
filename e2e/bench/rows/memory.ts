import type { Benchmark } from '@/e2e/bench/bench'
import { fleets, type Fleet } from '@/e2e/bench/fleet'
import { peakMemory } from '@/e2e/bench/measure'
import { duration, times, type Result } from '@/e2e/bench/report'

const megabytes = (value: number) => `${value.toFixed(0)} MB`

/** Peak memory, and how it and the time to start grow with ten times the data. */
export const memory: Benchmark = async (_bench, shared) => {
  const { usual, large } = await fleets(shared)
  function growth(work: string, of: (fleet: Fleet) => number, show: (value: number) => string): Result {
    const [few, many] = [of(usual), of(large)]
    const target = { text: 'at most 10 times', met: many / few <= 10 }
    return { work, patchbay: show(many), baseline: `${show(few)}, with a tenth`, ratio: times(many / few), target }
  }
  const web = (fleet: Fleet) => peakMemory(fleet.web.pid!)
  return [
    {
      ...growth('Web process, peak memory, 10,000 connectors and 1,000,000 events', web, megabytes),
      target: { text: 'under 500 MB', met: web(large) < 500 },
    },
    growth('Worker, peak memory, 10,000 connectors', ({ worker }) => peakMemory(worker.pid!), megabytes),
    growth('Web process, start to first list, 10,000 connectors', ({ firstListMs }) => firstListMs, duration),
    growth('Web process, start to 1,000,000 events read', ({ historyMs }) => historyMs, duration),
  ]
}
