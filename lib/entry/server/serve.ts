import { setMaxListeners } from 'node:events'
import { setFlagsFromString } from 'node:v8'
import type { Logger } from 'pino'
import { collectDefaultMetrics, Registry } from 'prom-client'
import { openStores } from '@/lib/adapters/kafka/stores'
import { signRegistries } from '@/lib/adapters/records/sign-registries'
import { sessionsSpec, topicSpecs } from '@/lib/adapters/records/topics'
import { loadSettings } from '@/lib/adapters/settings/load'
import type { Settings } from '@/lib/adapters/settings/schema'
import { pause, within } from '@/lib/base/time'
import { abortOpenTransactions } from '@/lib/services/jobs/abort-open-transactions'
import { policyContextOf } from '@/lib/services/save/policy-context'
import { withCures } from '@/lib/tools/topic/cures'
import { startWorker } from '@/lib/worker/worker'
import { isStoreError, type Store } from '@/prisma-free-state'
import { addressOf } from './address'
import { registerGauges } from './gauges'
import { listenProbes, listenWeb } from './listen'
import { captureConsole, createLog } from './log'
import { openApp } from './open-app'
import { OpenResponses } from './open-responses'
import { openRuntime } from './open-runtime'
import { setServing, type Serving } from './process'

const STOP_WITHIN_MS = 4500
const DRAIN_WITHIN_MS = 3000
/**
 * How far the heap grows between two full collections. By itself V8 lets a busy process double it and more. It is set
 * after the replay, which more collections would slow.
 */
const HEAP_GROWTH = '--heap-growing-percent=30'

export interface ServeOptions {
  config: string
  only?: 'web' | 'worker'
  port?: number
}

/** Waits for Kafka however long it takes. A topic that could lose data is the one reason to give up. */
async function ensureTopics(store: Store, settings: Settings, log: Logger): Promise<void> {
  for (let reason = ''; ;) {
    try {
      return await store.ensureTopics([...topicSpecs(settings), sessionsSpec(settings)])
    } catch (error) {
      if (!isStoreError(error, 'unavailable')) throw error
      if (error.message !== reason)
        log.warn({ brokers: settings.kafka.brokers, reason: error.message }, 'waiting for Kafka')
      reason = error.message
      await pause(1000)
    }
  }
}

/** Resolves when the process is ready. It then runs until SIGTERM or SIGINT. */
export async function serve(options: ServeOptions, web = listenWeb): Promise<void> {
  const settings = loadSettings(options.config)
  const log = createLog(settings.logLevel)
  captureConsole(log)
  try {
    await start(settings, log, options, web)
  } catch (error) {
    // An error with a code was foreseen, and its message says it all.
    const foreseen = error instanceof Error && 'code' in error
    createLog('error', 'stderr').fatal(foreseen ? { code: error.code } : { err: error }, (error as Error).message)
    process.exit(1)
  }
}

async function start(
  settings: Settings,
  log: Logger,
  { config, only, port }: ServeOptions,
  web: typeof listenWeb,
): Promise<void> {
  const metrics = new Registry()
  collectDefaultMetrics({ register: metrics, eventLoopMonitoringPrecision: 200 })
  const stop = new AbortController()
  // Every background loop of every cluster listens to it.
  setMaxListeners(0, stop.signal)
  const serving: Serving = {
    settings,
    log,
    metrics,
    responses: new OpenResponses(),
    stopping: stop.signal,
    ready: false,
  }
  setServing(serving)

  const address = addressOf(settings, port)
  const listener = await (only === 'worker' ? listenProbes : web)(serving, address)
  const { store, storeOf, close } = openStores(settings, log)
  let worker: ReturnType<typeof startWorker> | undefined

  async function shutDown(): Promise<void> {
    if (stop.signal.aborted) return
    log.info('stopping')
    stop.abort()
    setTimeout(() => process.exit(0), STOP_WITHIN_MS)
    const drained = Promise.all([listener.drain(), serving.app?.stopped])
    await Promise.allSettled([worker?.stop(), within(drained, DRAIN_WITHIN_MS)])
    await close().finally(() => process.exit(0))
  }
  process.on('SIGTERM', shutDown).on('SIGINT', shutDown)

  try {
    await ensureTopics(store, settings, log)
    if (only !== 'worker') abortOpenTransactions(store, settings, log)
    await signRegistries(store, settings, log)
    const runtime = await openRuntime({ settings, log, metrics, store, storeOf }, config, stop.signal)
    registerGauges(runtime)
    if (only !== 'web' && !stop.signal.aborted)
      worker = startWorker(runtime, (cluster) => policyContextOf(runtime, cluster))
    if (only !== 'worker') serving.app = await openApp(runtime, config, stop.signal)
  } catch (error) {
    if (stop.signal.aborted) return
    throw withCures(error, config)
  }
  setFlagsFromString(HEAP_GROWTH)
  serving.ready = true
  log.info({ ...address, url: settings.url, role: only ?? 'web and worker' }, 'ready')
}
