import type { Logger } from 'pino'
import type { Registry as Metrics } from 'prom-client'
import type { OpenResponses } from './open-responses'
import type { Settings } from '@/lib/adapters/settings/schema'
import { Problem } from '@/lib/base/problem'
import type { App } from '@/lib/services/app'

/** What `patchbay serve` has set up. Next's modules are bundled apart from it, and find it through a global. */
export interface Serving {
  settings: Settings
  log: Logger
  metrics: Metrics
  responses: OpenResponses
  /** Aborts when the process is told to stop. */
  stopping: AbortSignal
  /** True once the replay is complete. */
  ready: boolean
  /** Set when ready, in a process that serves the web. */
  app?: App
}

const holder = globalThis as { [key: symbol]: Serving | undefined }
const KEY = Symbol.for('patchbay.serving')

export function setServing(serving: Serving): void {
  holder[KEY] = serving
}

export function serving(): Serving {
  const found = holder[KEY]
  if (!found) throw new Error('The web app runs only under "patchbay serve".')
  return found
}

export function readyApp(): App {
  const { app } = serving()
  if (!app) throw new Problem('unavailable', 'Patchbay has not finished reading the registry from Kafka.')
  return app
}
