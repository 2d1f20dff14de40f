import { Counter, Histogram, type Registry } from 'prom-client'
import type { Settings } from '@/lib/adapters/settings/schema'

/** What a process counts as it happens. All else is read from the tables at a scrape. */
export type Instruments = ReturnType<typeof createInstruments>

export function createInstruments(registry: Registry, settings: Settings) {
  const registers = [registry]
  const counter = <Label extends string>(name: string, help: string, ...labelNames: Label[]): Counter<Label> =>
    new Counter({ name: `patchbay_${name}_total`, help, labelNames, registers })
  const instruments = {
    applySeconds: new Histogram({
      name: 'patchbay_apply_duration_seconds',
      help: 'From a registry record being written until Kafka Connect accepted its config or run state.',
      labelNames: ['cluster'],
      buckets: [0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300],
      registers,
    }),
    connectErrors: counter('connect_errors', 'Calls to Kafka Connect that failed.', 'cluster', 'kind'),
    webhookDeliveries: counter('webhook_deliveries', 'Notifications that were accepted.', 'cluster', 'webhook'),
    webhookFailures: counter('webhook_failures', 'Tries to deliver a notification that failed.', 'cluster', 'webhook'),
    /** The clusters that this process leads. */
    leading: new Set<string>(),
  }

  // Prometheus sees no increase in a series' first sample.
  for (const cluster of Object.keys(settings.clusters)) {
    instruments.applySeconds.zero({ cluster })
    for (const kind of ['unreachable', 'retry', 'absent', 'exists', 'rejected'])
      instruments.connectErrors.inc({ cluster, kind }, 0)
    for (const webhook of Object.keys(settings.notifications.webhooks)) {
      instruments.webhookDeliveries.inc({ cluster, webhook }, 0)
      instruments.webhookFailures.inc({ cluster, webhook }, 0)
    }
  }
  return instruments
}

/** `writtenAt` is by another machine's clock, which may be ahead. */
export function observeApply({ instruments }: { instruments: Instruments }, cluster: string, writtenAt: number): void {
  instruments.applySeconds.observe({ cluster }, Math.max(0, Date.now() - writtenAt) / 1000)
}
