import { z } from 'zod'
import type { Fix } from '@/lib/base/problem'
import type { Config } from './config'
import { fixSchema } from './violation'

/** A setting that loses, repeats or damages data. It never stops a save. */
export const hazardSchema = z.object({
  key: z.string(),
  message: z.string(),
  fix: fixSchema.optional(),
  /** The user chose it from what a card offers. It is shown, but the connector does not need attention for it. */
  deliberate: z.boolean().optional(),
})
export type Hazard = z.infer<typeof hazardSchema>

export const needsCure = (hazards: Hazard[]): boolean => hazards.some(({ deliberate }) => !deliberate)

export function applyFix(config: Config, key: string, { value, also }: Fix): Config {
  const entries = Object.entries({ ...config, [key]: value, ...also })
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null))
}
