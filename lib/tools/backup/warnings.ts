import { Keyring } from '@/lib/adapters/records/keyring'
import { topicNames } from '@/lib/adapters/records/topics'
import type { Settings } from '@/lib/adapters/settings/schema'
import { some } from '@/lib/base/text'
import type { Head } from './format'
import type { RestorePlan } from './restore-plan'

/** The keys that sealed something in these values and are not in the keyring. In history, retired keys are normal. */
export function missingKeys(values: unknown[], { keyIds }: Keyring): string[] {
  const used = new Set<string>()
  for (const value of values) {
    for (const [, id] of String(value).matchAll(/patchbay:sealed:1:([0-9a-f]{8}):/g)) used.add(id!)
  }
  return [...used].filter((id) => !keyIds.includes(id))
}

/** What someone has to agree to before this file is restored with these settings. */
export function warningsFor(head: Head, plan: RestorePlan, settings: Settings): string[] {
  const warnings: string[] = []
  const values = plan.stages.flat().map(({ record }) => record.value)
  const keys = missingKeys(values, new Keyring(settings.keys))
  if (keys.length > 0) {
    warnings.push(
      `The settings' keys do not open all of this backup: they lack the key with the id ${some(keys)}. ` +
        'Its connectors stay frozen until it is added, and its outside writes until they are written again.',
    )
  }
  for (const { name, review } of head.clusters) {
    const held = plan.held.filter((id) => id.startsWith(`${name}/`))
    if (!Object.hasOwn(settings.clusters, name)) {
      const topic = topicNames(settings).registry(name)
      warnings.push(`The settings have no cluster ${name}. Its registry goes to ${topic}, and waits until they do.`)
    } else if (review && !settings.clusters[name]!.review && held.length > 0) {
      warnings.push(`The settings switch review off for ${name}, so these outside writes take effect: ${some(held)}.`)
    }
  }
  for (const name of Object.keys(settings.clusters)) {
    if (!head.clusters.some((cluster) => cluster.name === name)) warnings.push(`The backup has no cluster ${name}.`)
  }
  return warnings
}
