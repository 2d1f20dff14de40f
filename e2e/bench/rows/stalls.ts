import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { Bench, type Benchmark } from '@/e2e/bench/bench'
import { peakMemory } from '@/e2e/bench/measure'
import { duration, type Result } from '@/e2e/bench/report'
import { HEAP, INPUTS } from '@/e2e/limits/inputs'

/** In a thread of its own, since this one stalls as it makes the inputs. It answers a message with its slowest call. */
const PROBE = `
  const { parentPort, workerData: url } = require('node:worker_threads')
  let [slowest, ended] = [0, false]
  parentPort.once('message', () => (ended = true))
  const ask = async () => (await fetch(url)).text()
  ask().then(async () => {
    parentPort.postMessage('ready')
    while (!ended) {
      const start = performance.now()
      await ask()
      slowest = Math.max(slowest, performance.now() - start)
      await new Promise((resolve) => setTimeout(resolve, 20))
    }
    parentPort.postMessage(slowest)
  })`

async function slowestDuring(url: string, work: () => Promise<unknown>): Promise<number> {
  const probe = new Worker(PROBE, { eval: true, workerData: url, execArgv: [] })
  try {
    await once(probe, 'message')
    await work()
    probe.postMessage('end')
    return (await once(probe, 'message'))[0]
  } finally {
    await probe.terminate()
  }
}

export const stalls: Benchmark = async ({ stack }) => {
  const results: Result[] = []
  for (const [title, { settings, prepare, send }] of Object.entries(INPUTS)) {
    const bench = new Bench(stack)
    try {
      const target = { patchbay: await bench.deployment(stack.connect), store: bench.store() }
      await target.patchbay.configure(settings)
      const web = await target.patchbay.start({ only: 'web', env: HEAP.web })
      // Next loads the API's code at its first request, which takes 0.2 s whatever the input.
      await target.patchbay.api('visitor').list()
      await prepare?.(target)
      const ms = await slowestDuring(`${web.url}/healthz`, () => send(target))
      results.push({
        work: `Slowest \`/healthz\` during ${title}`,
        patchbay: `${duration(ms)}, at a peak of ${peakMemory(web.pid!).toFixed(0)} MB`,
        target: { text: 'under 250 ms', met: ms < 250 },
      })
    } finally {
      await bench.close()
    }
  }
  return results
}
