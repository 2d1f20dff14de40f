import { z } from 'zod'
import { boundCard, cardSummary, offer } from '@/lib/contract/models/card'
import { listOf, maybeText, model, schemaOf, text, texts } from '@/lib/contract/models/model'
import { CLUSTER, ok, type Routes } from '@/lib/contract/route'
import { sinkFormatsSchema } from '@/lib/contract/schemas/formats'
import { configSchema } from '@/lib/domain/connector/config'
import type { KeyDefinition, Plugin } from '@/lib/domain/plugins/plugin'
import { CONFIG } from './examples'

const plugin = model(
  'Plugin',
  'An installed plugin.',
  schemaOf<Plugin>()({ class: text, type: text, version: maybeText }),
  {
    type: "Connect's own word, such as `source`, `sink`, `converter` or `transformation`.",
  },
)

const key = model(
  'KeyDefinition',
  'What a plugin says of one of its config keys.',
  schemaOf<KeyDefinition>()({
    name: text,
    type: text,
    required: z.boolean(),
    defaultValue: maybeText,
    importance: text,
    documentation: text,
    group: maybeText,
    order: z.number(),
    displayName: text,
    dependents: texts,
  }),
  { required: 'Only means that it has no default.' },
)

const formats = model('SinkFormats', "What the keys and values of a sink's topics hold.", sinkFormatsSchema, {
  topics:
    'Up to 20. `basis` says whether the formats come from the first and last records, from the converters of `sources`, or are unknown. `note` says why.',
  converters: 'The converter that this cluster has for each format of its schema registry, with its options.',
})

export const catalogRoutes = {
  listCards: {
    method: 'GET',
    path: `${CLUSTER}/cards`,
    summary: 'List the cards that the caller is offered',
    who: 'anyone',
    answers: ok('The cards, those that are ready first.', listOf(cardSummary).extend({ total: z.int() })),
  },
  getCard: {
    method: 'GET',
    path: `${CLUSTER}/cards/{card}`,
    summary: 'Read a card with its form',
    who: 'anyone',
    query: z.object({ binding: z.string().max(200).optional() }),
    notes: { card: "The card's id.", binding: "The id of one of the cluster's bindings, in place of its default." },
    answers: ok('The card, and the binding that this cluster uses.', offer),
    problems: { 403: 'The card is for admins only.' },
  },
  matchCard: {
    method: 'POST',
    path: `${CLUSTER}/card`,
    summary: 'Find the card for a config',
    who: 'anyone',
    body: z.object({ config: configSchema }),
    example: { body: { config: CONFIG } },
    answers: ok('The card and binding that the form uses for it, or null.', z.object({ match: boundCard.nullable() })),
  },
  getSinkFormats: {
    method: 'POST',
    path: `${CLUSTER}/formats`,
    summary: 'Find the formats of the topics that a sink would read',
    details: 'It tells no content, and nothing of a topic that the team may not read.',
    who: 'editor',
    body: z.object({
      team: z.string().max(200).nullable().optional(),
      topics: z.string().max(100_000).optional(),
      pattern: z.string().max(10_000).optional(),
    }),
    notes: {
      team: "The sink's team. Without it, the caller's first.",
      topics: "As in a sink's `topics`.",
      pattern: "As in a sink's `topics.regex`.",
    },
    example: { body: { topics: 'payments.orders' } },
    answers: ok('The formats.', formats),
  },
  listPlugins: {
    method: 'GET',
    path: `${CLUSTER}/plugins`,
    summary: 'List the installed plugins',
    who: 'anyone',
    answers: ok('The plugins.', listOf(plugin)),
  },
  getPlugin: {
    method: 'GET',
    path: `${CLUSTER}/plugins/{plugin}`,
    summary: 'Read a plugin with its keys',
    who: 'anyone',
    query: z.object({ version: z.string().max(200).optional() }),
    notes: {
      plugin: 'Its class, or an unambiguous short name such as `FileStreamSink`.',
      version: 'A version or range, as in a pin. Without one that is installed, the newest answers.',
    },
    answers: ok('The plugin.', plugin.extend({ keys: z.array(key) })),
  },
} as const satisfies Routes
