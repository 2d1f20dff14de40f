import { z } from 'zod'
import { validation } from '@/lib/contract/models/common'
import { asConnector, connectorPage, SAVE_PROBLEMS, SAVED } from '@/lib/contract/models/connector'
import { model, text } from '@/lib/contract/models/model'
import { CLUSTER, comment, CONNECTOR, done, ok, type Routes } from '@/lib/contract/route'
import { batchItemSchema, batchResultSchema, batchSchema } from '@/lib/contract/schemas/batch'
import { sortSchema } from '@/lib/contract/schemas/connector-list'
import { filtersSchema, selectionSchema } from '@/lib/contract/schemas/selection'
import { configSchema, RUN_STATES } from '@/lib/domain/connector/config'
import { EXPORT_FORMATS } from '@/lib/domain/formats/export-formats'
import { marksSchema } from '@/lib/domain/secrets/marks'
import { CONFIG } from './examples'

const FILTERS = {
  q: 'Words that must all appear in the name, the team, the type or a value that is no secret.',
  team: 'Empty selects the connectors of no team.',
  type: 'One of the values in `counts.type`.',
  attention: 'Whether somebody should look at it.',
  sort: 'A leading dash reverses the order.',
  limit: '100 by default, and at most 1,000. A page also ends at about 4 MiB.',
}

export const DRAFT = {
  config: '`[hidden]` keeps a stored secret, unless the class or an address has changed.',
  markedSecret:
    'The keys to treat as secret, whatever they look like. Omitted, the marks stay. Lifting a mark does not show the stored value.',
  team: 'Omitted, it keeps its value. On a create, a caller in exactly one team need not name it, and an admin who names none leaves the connector unowned.',
  amends: "The id of the caller's own request. `[hidden]` then stands for that request's secrets.",
}

model('BatchItem', 'What became of one connector of a batch.', batchItemSchema, {
  outcome: '`requested`: it waits for review. `unknown`: Kafka did not confirm the write in time.',
  revision: 'After a save, the new revision. In a dry run, the one that was compared with.',
  request:
    'The id of the request that a save has made or amended. In a dry run, of an open one that asks for this already.',
  message: 'Why it was refused.',
})

const exported = model(
  'ExportedConnector',
  "The body of Connect's `POST /connectors`.",
  z.object({ name: text, config: configSchema, initial_state: text.optional() }),
)

export const draftBody = z.object({
  config: configSchema,
  markedSecret: marksSchema.optional(),
  team: z.string().nullable().optional(),
  amends: z.string().optional(),
})

/** Unknown fields are ignored, so that what a GET answered can be edited and PUT back. */
const saveBody = draftBody.extend({ state: z.enum(RUN_STATES).optional(), comment })

const listQuery = z.object({
  ...filtersSchema.shape,
  sort: sortSchema.optional(),
  limit: z.coerce.number().int().min(1).optional(),
  cursor: z.base64url().optional(),
})

const exportBody = z.strictObject({
  connectors: selectionSchema,
  format: z.enum(EXPORT_FORMATS).default('json'),
})

export const connectorRoutes = {
  searchConnectors: {
    method: 'GET',
    path: '/api/v1/connectors',
    summary: "List every cluster's connectors",
    who: 'anyone',
    query: listQuery.extend({ format: z.enum(['json', 'csv']).optional() }),
    notes: { ...FILTERS, format: '`csv` gives all that match, without pages.' },
    example: { query: { health: 'failed' } },
    answers: { 200: { means: 'A page, or the CSV file.', json: connectorPage, other: { 'text/csv': text } } },
    problems: { 404: 'There is no such cluster.' },
  },
  listConnectors: {
    method: 'GET',
    path: `${CLUSTER}/connectors`,
    summary: "List a cluster's connectors",
    details: 'Unmanaged and orphaned connectors are included.',
    who: 'anyone',
    query: listQuery.omit({ cluster: true }),
    notes: FILTERS,
    answers: ok('A page.', connectorPage),
  },
  getConnector: {
    method: 'GET',
    path: CONNECTOR,
    summary: 'Read a connector',
    who: 'anyone',
    answers: { 200: asConnector('The connector, with its tasks.') },
  },
  saveConnector: {
    method: 'PUT',
    path: CONNECTOR,
    summary: 'Create or change a connector',
    details:
      'It answers once the record is committed to Kafka. Connect has it when `sync` is `synced`. Unknown fields are ignored, so a connector that was read can be edited and sent back.',
    who: 'saver',
    body: saveBody,
    notes: {
      ...DRAFT,
      name: 'A new name matches `^[A-Za-z0-9][A-Za-z0-9._-]{0,199}$`.',
      state: 'Omitted, it keeps its value.',
    },
    example: { body: { config: CONFIG, comment: 'A tick a second' } },
    conditional: true,
    answers: SAVED,
    problems: SAVE_PROBLEMS,
  },
  deleteConnector: {
    method: 'DELETE',
    path: CONNECTOR,
    summary: 'Delete a connector',
    who: 'admin',
    query: z.object({ comment }),
    conditional: true,
    answers: done('The order is stored, and the worker carries it out.'),
    problems: { 409: 'The connector is unmanaged.' },
  },
  validateConnector: {
    method: 'POST',
    path: `${CONNECTOR}/validate`,
    summary: 'Check a config without saving it',
    who: 'editor',
    body: draftBody,
    notes: DRAFT,
    example: { body: { config: CONFIG } },
    answers: ok('What a save would say, errors included.', validation),
    problems: { 409: SAVE_PROBLEMS[409] },
  },
  saveConnectors: {
    method: 'POST',
    path: `${CLUSTER}/batch`,
    summary: 'Create or change many connectors',
    details:
      'Each is saved or refused by itself, unless `atomic` is set. The body may have 32 MiB, and 500,000 JSON values.',
    who: 'editor',
    body: batchSchema,
    // A file of 16 MiB can grow when it becomes JSON.
    maxBodyMib: 32,
    notes: {
      connectors: "An item's `revision` is its precondition, and null means that it must not exist.",
      atomic: 'All or none, for at most 10 connectors.',
    },
    example: { body: { connectors: [{ name: 'ticks', config: CONFIG }], dryRun: true } },
    answers: ok('An outcome, a diff and the errors for each, in the order given.', batchResultSchema),
  },
  exportConnectors: {
    method: 'POST',
    path: '/api/v1/export',
    summary: 'Export connectors as a file',
    who: 'anyone',
    body: exportBody,
    maxBodyMib: 4,
    notes: { format: '`properties` gives a zip archive for several connectors, and `strimzi` gives YAML.' },
    example: { body: { connectors: { cluster: 'dev', team: 'payments' }, format: 'strimzi' } },
    answers: {
      200: {
        means: 'The file, with secrets hidden.',
        json: z.union([exported, z.array(exported)]),
        other: { 'application/yaml': text, 'text/plain': text, 'application/zip': text },
        headers: ['Content-Disposition'],
      },
    },
  },
  streamChanges: {
    method: 'GET',
    path: '/api/v1/events',
    summary: 'Follow changes as they happen',
    details:
      'Server-sent `change` events name what to read again: `{"connectors": [{"cluster", "name"}]}`, or `{"all": true}`.',
    who: 'anyone',
    answers: {
      200: { means: 'A stream that lasts at most as long as the credential.', other: { 'text/event-stream': text } },
    },
  },
} as const satisfies Routes
