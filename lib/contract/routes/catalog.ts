import { z } from 'zod'
import { boundCard, cardSummary, offer } from '@/lib/contract/models/card'
import { listOf, maybeText, model, schemaOf, text, texts } from '@/lib/contract/models/model'
import { draftBody } from '@/lib/contract/requests/connectors'
import { cardQuerySchema, pluginQuerySchema } from '@/lib/contract/requests/plugins'
import { CLUSTER, ok, type Tag } from '@/lib/contract/route'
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

export const catalog: Tag = {
  name: 'Catalog',
  description: 'What can be connected on a cluster.',
  operations: {
    [`GET ${CLUSTER}/cards`]: {
      id: 'listCards',
      summary: 'List the cards that the caller is offered',
      who: 'anyone',
      answers: ok('The cards, those that are ready first.', listOf(cardSummary).extend({ total: z.int() })),
    },
    [`GET ${CLUSTER}/cards/{card}`]: {
      id: 'getCard',
      summary: 'Read a card with its form',
      who: 'anyone',
      query: cardQuerySchema,
      notes: { card: "The card's id.", binding: "The id of one of the cluster's bindings, in place of its default." },
      answers: ok('The card, and the binding that this cluster uses.', offer),
      problems: { 403: 'The card is for admins only.' },
    },
    [`POST ${CLUSTER}/card`]: {
      id: 'matchCard',
      summary: 'Find the card for a config',
      who: 'anyone',
      body: draftBody.pick({ config: true }),
      example: { body: { config: CONFIG } },
      answers: ok(
        'The card and binding that the form uses for it, or null.',
        z.object({ match: boundCard.nullable() }),
      ),
    },
    [`GET ${CLUSTER}/plugins`]: {
      id: 'listPlugins',
      summary: 'List the installed plugins',
      who: 'anyone',
      answers: ok('The plugins.', listOf(plugin)),
    },
    [`GET ${CLUSTER}/plugins/{plugin}`]: {
      id: 'getPlugin',
      summary: 'Read a plugin with its keys',
      who: 'anyone',
      query: pluginQuerySchema,
      notes: {
        plugin: 'Its class, or an unambiguous short name such as `FileStreamSink`.',
        version: 'A version or range, as in a pin. Without one that is installed, the newest answers.',
      },
      answers: ok('The plugin.', plugin.extend({ keys: z.array(key) })),
    },
  },
}
