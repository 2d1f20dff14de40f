import { z } from 'zod'
import { configSchema, valueAt, type Config } from './config'
import { referencesIn } from './references'
import { HIDDEN } from './secrets'
import { validationSchema } from './validation'

export const promotionSchema = z.strictObject({
  to: z.string('Name the cluster to promote it to.'),
  /** Says for a key whether the target keeps its own value, in place of the default. */
  keep: z.record(z.string(), z.boolean()).optional(),
  /** Values for the target alone. An empty one leaves its key out. */
  values: configSchema.optional(),
  /** The revisions that a preview was made from. Null: the target must not exist. */
  sourceRevision: z.string().optional(),
  targetRevision: z.string().nullable().optional(),
  comment: z.string().max(2000).optional(),
  dryRun: z.boolean().optional(),
})
export type Promotion = z.infer<typeof promotionSchema>

const choiceSchema = z.object({
  key: z.string(),
  source: z.string().nullable(),
  target: z.string().nullable(),
  kept: z.boolean(),
})
export type Choice = z.infer<typeof choiceSchema>

export const promotionPreviewSchema = validationSchema.extend({
  sourceRevision: z.string(),
  targetRevision: z.string().nullable(),
  /** The keys that differ between the two, or may. */
  choices: z.array(choiceSchema),
})
export type PromotionPreview = z.infer<typeof promotionPreviewSchema>

/**
 * The config for the target. Both configs are as shown, so no secret of the source can get across: `[hidden]` in the
 * result stands for the target's own. Where there is no target yet, a per-cluster key starts with the source's value.
 */
export function promotedConfig(
  source: Config,
  target: Config | undefined,
  isPerCluster: (key: string, value: string) => boolean,
  { keep = {}, values = {} }: Pick<Promotion, 'keep' | 'values'>,
): { config: Config; choices: Choice[] } {
  const entries: [string, string][] = []
  const choices: Choice[] = []
  for (const key of new Set([source, target ?? {}, values].flatMap(Object.keys))) {
    const [theirs, own, typed] = [valueAt(source, key), valueAt(target ?? {}, key), valueAt(values, key)]
    const holdsSecret = (value: string | null): boolean => value === HIDDEN || referencesIn(value ?? '').length > 0
    const byDefault = holdsSecret(target ? own : theirs) || isPerCluster(key, own ?? theirs ?? '')
    const kept = theirs === HIDDEN || (Object.hasOwn(keep, key) ? keep[key]! : byDefault)

    const targets = own ?? (target && theirs !== HIDDEN ? null : theirs)
    const value = typed === '' ? null : (typed ?? (kept ? targets : theirs))
    if (value !== null) entries.push([key, value])
    if (theirs === HIDDEN || (target ? theirs !== own : kept)) choices.push({ key, source: theirs, target: own, kept })
  }
  return { config: Object.fromEntries(entries), choices: choices.sort((a, b) => a.key.localeCompare(b.key)) }
}
