import type { FieldError } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import { warnConverters } from '@/lib/domain/catalog/converters/warn'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import { clusterOf, type App } from '@/lib/services/app'
import { cardForConfig } from '@/lib/services/cards/offers'
import type { OwnedConnector } from '@/lib/services/records/access'
import { getSinkFormats } from './get-formats'

/** The most that sampling adds to a validation. It runs while Connect validates. */
const VALIDATION_MS = 1500

/** What a sink's converters would make of its topics. It is only advice, so it never rejects. */
export async function converterWarnings(
  app: App,
  caller: Caller,
  sink: OwnedConnector,
  config: Config,
): Promise<FieldError[]> {
  try {
    if (clusterOf(app, sink.cluster).plugins.find(connectorClass(config))?.type !== 'sink') return []
    const warnings = warnConverters(config, await getSinkFormats(app, caller, sink, config, VALIDATION_MS))
    if (!warnings.some(({ fix }) => fix)) return warnings
    // A key that a card of the settings fixes is the platform team's to change.
    const fixed = cardForConfig(app, sink.cluster, config)?.binding.identity ?? {}
    return warnings.map(({ fix, ...warning }) => {
      const keys = [warning.key, ...Object.keys(fix?.also ?? {})]
      return fix && !keys.some((key) => Object.hasOwn(fixed, key)) ? { ...warning, fix } : warning
    })
  } catch (error) {
    app.log.warn({ err: error }, "A sink's topics could not be sampled")
    return []
  }
}
