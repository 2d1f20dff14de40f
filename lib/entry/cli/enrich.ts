import { collectDefaultMetrics, Registry } from 'prom-client'
import { accessOf } from '@/lib/adapters/kafka/access'
import { loadKafka, loadRegistryNames } from '@/lib/adapters/settings/load'
import { listenProbes } from '@/lib/entry/server/listen'
import { captureConsole, createLog } from '@/lib/entry/server/log'
import { Enrichment } from '@/lib/tools/enrich/enrichment'
import { registerMetrics } from '@/lib/tools/enrich/metrics'
import { specOf, type SpecOptions } from '@/lib/tools/enrich/spec'
import { prepareTopics } from '@/lib/tools/enrich/topics'
import { openStore } from '@/prisma-free-state'

const STOP_WITHIN_MS = 8000

export interface EnrichOptions extends SpecOptions {
  config: string
  port?: number
  listen: string
  verbose?: boolean
}

/** Resolves once the work has begun. The process then runs until SIGTERM or SIGINT. */
export async function enrich(options: EnrichOptions): Promise<void> {
  const kafka = loadKafka(options.config)
  const job = specOf(options, kafka, loadRegistryNames(options.config))
  const log = createLog(options.verbose ? 'debug' : 'info')
  const store = openStore({ brokers: kafka.brokers, ...accessOf(kafka), clientId: 'patchbay-enrich', log })
  const metrics = new Registry()
  const stop = new AbortController()
  let enrichment: Enrichment | undefined = undefined

  async function shutDown(): Promise<void> {
    if (stop.signal.aborted) return
    stop.abort()
    setTimeout(() => process.exit(0), STOP_WITHIN_MS)
    await enrichment?.stop()
    process.exit(0)
  }
  process.on('SIGTERM', shutDown).on('SIGINT', shutDown)

  if (options.port) {
    collectDefaultMetrics({ register: metrics })
    const probed = {
      metrics,
      stopping: stop.signal,
      get ready() {
        return enrichment?.table.following ?? false
      },
    }
    await listenProbes(probed, { host: options.listen, port: options.port })
  }
  const topics = await prepareTopics(store, job, options.config, log)
  captureConsole(log)
  enrichment = new Enrichment(store, { ...job, ...topics }, log)
  registerMetrics(metrics, enrichment)
}
