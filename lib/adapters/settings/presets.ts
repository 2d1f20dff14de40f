import { z } from 'zod'
import { findCard } from '@/lib/domain/catalog/catalog'
import { USE_A_REFERENCE } from '@/lib/domain/catalog/generated/settings-card'
import { isReference } from '@/lib/domain/secrets/references'
import { findSecrets } from '@/lib/domain/secrets/secrets'
import { text } from './values'

const shape = z.strictObject({
  title: text.describe('What the values are for, such as `Salesforce sandbox`.'),
  help: text.optional().describe('A sentence under the title.'),
  link: z
    .strictObject({
      text: text.describe("The link's words."),
      url: z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' }).describe('Its address.'),
    })
    .optional()
    .describe('A link after the help.'),
  cards: z
    .array(text.refine(findCard, 'is not the id of a built-in card'))
    .min(1, 'needs at least one card')
    .describe('The ids of the built-in cards that offer it.'),
  values: z
    .record(z.string(), z.string({ error: 'must be text: put it in quotes' }))
    .describe("Values by the field's id. A secret must be a reference."),
})

const preset = shape.superRefine(({ cards, values }, context) => {
  const fields = cards.flatMap((id) => findCard(id)?.fields ?? [])
  if (fields.length === 0) return
  for (const [id, value] of Object.entries(values)) {
    const report = (message: string): void => context.addIssue({ code: 'custom', path: ['values', id], message })
    const kinds = fields.filter((field) => field.id === id).map(({ kind }) => kind)
    const secret =
      kinds.includes('secret') || kinds.includes('key-file') || findSecrets({ [id]: value }, new Set()).has(id)
    if (kinds.length === 0)
      report(`is no field of these cards, which have ${[...new Set(fields.map((each) => each.id))].join(', ')}`)
    else if (secret && !isReference(value)) report(USE_A_REFERENCE)
  }
})

export const presetsSchema = z
  .array(preset)
  .default([])
  .describe("[Presets](admins.md#presets): values that a button puts into a new connector's form.")
