import { describeConfig } from '@/lib/domain/catalog/describe'
import type { Config } from '@/lib/domain/connector/config'
import { trialRefusal } from '@/lib/domain/runs/support'

/** What a trial's panel says of a config before it is tried. */
export function trialOffer(config: Config): { direction: 'source' | 'sink'; unsafe: string | undefined } {
  const { direction } = describeConfig(config)
  return { direction, unsafe: trialRefusal(config, direction) }
}
