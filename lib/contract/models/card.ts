import { z } from 'zod'
import type * as Catalog from '@/lib/domain/catalog/card'
import { maybeText, model, schemaOf, text, texts } from './model'

const [word, flag, number] = [text.optional(), z.boolean().optional(), z.number().optional()]
const direction = z.enum(['source', 'sink'])

const when = model(
  'When',
  'Holds if each named field has one of the listed values, or for `set` any value, or for `unset` none, or a value that starts as given.',
  z.record(text, z.union([texts, z.enum(['set', 'unset']), z.object({ startsWith: text })])),
).optional()

const field = model(
  'CardField',
  "One field of a card's form.",
  schemaOf<Catalog.CardField>()({
    id: text,
    label: text,
    kind: z.enum(['text', 'multiline', 'number', 'switch', 'choice', 'secret', 'key-file', 'topics', 'kafka-cluster']),
    section: word,
    group: word,
    help: word,
    placeholder: word,
    initial: word,
    required: z.enum(['always', 'form']).optional(),
    choices: z.array(schemaOf<Catalog.Choice>()({ value: text, label: text, help: word, adminOnly: flag })).optional(),
    suggestions: z.array(text).optional(),
    min: number,
    pattern: z.object({ regex: text, message: text }).optional(),
    noReference: word,
    queryField: word,
    resets: word,
    when,
    adminOnly: flag,
  }),
  { required: '`always`: the server refuses a config without it. `form`: only the form insists.' },
)

const rule = z.union([
  model(
    'FieldRule',
    "A config key that holds a field's value.",
    schemaOf<Catalog.FieldRule>()({
      key: text,
      field: text,
      when,
      prefix: word,
      encoding: z.enum(['base64', 'url-scheme', 'url-rest']).optional(),
      copy: flag,
      orKeys: texts.optional(),
      resets: word,
    }),
  ),
  model(
    'FixedRule',
    'A config key with a fixed value.',
    schemaOf<Catalog.FixedRule>()({ key: text, value: text, when }),
  ),
  model(
    'ListRule',
    'Items in a list such as `transforms`.',
    schemaOf<Catalog.ListRule>()({ key: text, items: texts, when }),
  ),
])

const binding = model(
  'Binding',
  "How one plugin class does what a card says: a mapping between the card's fields and config keys.",
  schemaOf<Catalog.Binding>()({
    id: text,
    label: word,
    help: word,
    class: text,
    artifact: text,
    major: z.object({ from: number, below: number }).optional(),
    needsKey: z.string().optional(),
    needsClasses: texts.optional(),
    withheld: word,
    identity: z.record(text, texts.nullable()).optional(),
    rules: z.array(rule),
    clues: z
      .record(
        text,
        z.array(
          schemaOf<Catalog.ChoiceMatcher>()({
            value: text,
            key: word,
            pattern: word,
            config: z.record(text, text).optional(),
          }),
        ),
      )
      .optional(),
    overrides: z.record(text, model('FieldOverride', "Where a binding's field differs.", field.partial())).optional(),
    untested: word,
    notes: texts.optional(),
  }),
  { artifact: 'What to install, as Maven coordinates.', major: "The plugin's major versions that it fits." },
)

const card = model(
  'Card',
  'Something to connect, with its form.',
  schemaOf<Catalog.Card>()({
    id: text,
    title: text,
    summary: text,
    family: text,
    direction,
    keywords: texts.optional(),
    origin: z.enum(['settings', 'generated']).optional(),
    adminOnly: flag,
    fields: z.array(field),
    bindings: z.array(binding),
  }),
  { origin: 'Absent for a curated card.', bindings: 'In order of preference.' },
)

const UNTESTED = "Why Patchbay's tests cannot run the binding, if they cannot."
const USABLE = 'The ids of the bindings that the cluster can run, the default first.'

const AVAILABILITY = {
  missing: 'What to install, if the plugin is known to be missing.',
  fault:
    'Why the card is withheld: a fault in the settings, a plugin that Connect cannot describe, or one that loses records.',
}

export const boundCard = schemaOf<Catalog.BoundCard>()({ card, binding })

export const offer = model(
  'Offer',
  'A card as one cluster has it.',
  schemaOf<Catalog.Offer>()({
    card,
    binding: binding.optional(),
    usable: texts.optional(),
    missing: word,
    fault: word,
  }),
  { binding: 'Absent unless the card can be used.', usable: `For a curated card: ${USABLE}`, ...AVAILABILITY },
)

export const cardSummary = model(
  'CardSummary',
  'A card as the catalog lists it.',
  z.object({
    id: text,
    title: text,
    summary: text,
    family: text,
    direction,
    origin: z.enum(['curated', 'settings', 'generated']),
    class: word,
    ready: z.boolean(),
    bindings: texts,
    untested: maybeText,
    missing: maybeText,
    fault: maybeText,
  }),
  { bindings: USABLE, untested: UNTESTED, ...AVAILABILITY },
)
