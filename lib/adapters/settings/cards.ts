import { z } from 'zod'
import { kameletSecretKeys } from '@/lib/domain/catalog/checks/kamelet'
import { USE_A_REFERENCE, valuesIn } from '@/lib/domain/catalog/generated/settings-card'
import { catalogSecretKeys } from '@/lib/domain/catalog/secret-keys'
import { findSecrets } from '@/lib/domain/secrets/secrets'
import { pattern } from './policy'
import { configValue, text } from './values'

const field = z.strictObject({
  key: text.describe("The config key. Its type, label and help come from the plugin's definition."),
  label: text.optional().describe("Replaces the definition's label."),
  help: text.optional().describe("Replaces the definition's help."),
  required: z.boolean().default(true).describe('False: the field may stay empty.'),
  initial: configValue.optional().describe('What a new connector starts with.'),
  choices: z
    .array(configValue)
    .min(2, 'needs at least two values')
    .optional()
    .describe('The values to choose from, at least two.'),
  pattern: pattern.optional().describe('A [pattern](policy.md#patterns) that the whole value must match.'),
})

const shape = z.strictObject({
  title: text.describe("The card's name in the catalog."),
  summary: text.optional().describe('A sentence under the title.'),
  class: z
    .string()
    .regex(/^([\w$]+\.)+[\w$]+$/, "must be the class's full name, with its package")
    .describe("The connector's full class name."),
  fixed: z
    .record(z.string(), configValue)
    .refine((all) => Object.keys(all).length > 0, "needs a value, by which the card's connectors are recognised")
    .describe(
      'Config values by key, at least one, with numbers in quotes. Connectors that have them all get the card.',
    ),
  fields: z.array(field).default([]).describe('What the form asks for.'),
})

const card = shape.superRefine((declared, context) => {
  const report = (message: string, ...path: (string | number)[]): void =>
    context.addIssue({ code: 'custom', path, message })
  const reserved = ['name', 'connector.class']
  for (const key of reserved) if (Object.hasOwn(declared.fixed, key)) report('is set by the form', 'fixed', key)

  declared.fields.forEach(({ key, initial, choices }, index) => {
    if (reserved.includes(key)) report('is set by the form', 'fields', index, 'key')
    if (Object.hasOwn(declared.fixed, key)) report('is also among the fixed values', 'fields', index, 'key')
    if (declared.fields.findIndex((other) => other.key === key) < index)
      report('is asked for twice', 'fields', index, 'key')
    if (initial !== undefined && choices && !choices.includes(initial))
      report('is not among the choices', 'fields', index, 'initial')
  })

  for (const { key, path, config } of valuesIn(declared)) {
    const known = new Set([...catalogSecretKeys(config), ...kameletSecretKeys(config)])
    if (findSecrets(config, known).has(key)) report(USE_A_REFERENCE, ...path)
  }
})

const id = z.string().regex(/^[a-z0-9-]+$/, 'a card\'s id holds only a-z, 0-9 and "-"')

export const cardsSchema = z
  .record(id, card)
  .default({})
  .describe("The platform team's [own cards](admins.md#your-own-cards), by an id that matches `[a-z0-9-]+`.")
