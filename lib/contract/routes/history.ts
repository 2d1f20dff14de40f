import { z } from 'zod'
import { asConnector, SAVE_PROBLEMS, SAVED } from '@/lib/contract/models/connector'
import {
  comparison,
  COMPLETE,
  deleted,
  event,
  eventPage,
  restorePreview,
  revision,
} from '@/lib/contract/models/history'
import { listOf, model, text } from '@/lib/contract/models/model'
import { CLUSTER, comment, CONNECTOR, ok, type Routes } from '@/lib/contract/route'
import { auditFiltersSchema, SECRET_SOURCES } from '@/lib/contract/schemas/history'

const FILTERS = {
  q: 'Words that must all appear in the name, team, action, people, comment or revision.',
  team: 'Empty selects the events of no team.',
  from: 'The first day, in UTC.',
  to: 'The last day, in UTC.',
}
const entered = 'Secrets entered again, by config key.'
const NO_REVISION = { 404: 'There is no such cluster or connector, or history does not hold the revision.' }

const revisions = model(
  'RevisionList',
  "A connector's revisions, newest first.",
  listOf(revision).extend({ complete: z.boolean() }),
  { complete: COMPLETE },
)

const eventsQuery = auditFiltersSchema.extend({
  limit: z.coerce.number().int().min(1).optional(),
  cursor: z.coerce.number().int().min(0).optional(),
})

const restoreBody = z.strictObject({
  entered: z.record(z.string(), z.string()).optional(),
  comment,
  dryRun: z.boolean().default(false),
})

const rollbackBody = restoreBody.extend({
  revision: z.string().max(100),
  secrets: z.enum(SECRET_SOURCES).default('current'),
})

export const historyRoutes = {
  listEvents: {
    method: 'GET',
    path: '/api/v1/history',
    summary: 'Search the audit trail',
    who: 'anyone',
    query: eventsQuery,
    notes: { ...FILTERS, limit: '50 by default, and at most 500. A page also ends at about 4 MiB.' },
    example: { query: { cluster: 'dev', name: 'ticks' } },
    answers: ok('A page.', eventPage),
  },
  exportEvents: {
    method: 'GET',
    path: '/api/v1/history/export',
    summary: 'Export the audit trail',
    who: 'anyone',
    query: auditFiltersSchema.extend({ format: z.enum(['csv', 'json']).default('json') }),
    notes: FILTERS,
    example: { query: { format: 'csv' } },
    answers: {
      200: {
        means: 'Every event that matches.',
        json: z.array(event),
        other: { 'text/csv': text },
        headers: ['Content-Disposition'],
      },
    },
    problems: { 503: 'History has not been read to its end.' },
  },
  listRevisions: {
    method: 'GET',
    path: `${CONNECTOR}/revisions`,
    summary: "List a connector's revisions",
    who: 'anyone',
    answers: ok('Those that history still holds, of a deleted connector too.', revisions),
    problems: { 404: 'There is no such cluster.' },
  },
  compareRevisions: {
    method: 'GET',
    path: `${CONNECTOR}/diff`,
    summary: 'Compare two revisions',
    who: 'anyone',
    query: z.object({ from: z.string(), to: z.string() }),
    notes: { from: 'A revision.', to: 'Another revision.' },
    answers: ok('The keys that differ.', comparison),
    problems: NO_REVISION,
  },
  rollBack: {
    method: 'POST',
    path: `${CONNECTOR}/rollback`,
    summary: 'Go back to an earlier revision',
    details: "It is checked and reviewed like a save. An engineer goes back only to their own team's revisions.",
    who: 'editor',
    body: rollbackBody,
    notes: { entered, secrets: "Whether to keep today's secrets, or take the revision's." },
    example: { body: { revision: 'REVISION', dryRun: true } },
    conditional: true,
    answers: {
      200: asConnector('The connector or, in a dry run, what would happen.'),
      202: SAVED[202],
    },
    dryRun: restorePreview,
    problems: { ...NO_REVISION, ...SAVE_PROBLEMS },
  },
  listDeleted: {
    method: 'GET',
    path: '/api/v1/deleted',
    summary: 'List deleted connectors',
    who: 'admin',
    answers: ok('The deleted connectors.', listOf(deleted)),
  },
  restoreDeleted: {
    method: 'POST',
    path: `${CLUSTER}/deleted/{name}/restore`,
    summary: 'Restore a deleted connector',
    who: 'admin',
    body: restoreBody,
    notes: { entered },
    example: { body: { dryRun: true } },
    answers: { ...SAVED, ...ok('In a dry run, what would happen.', restorePreview) },
    dryRun: restorePreview,
    problems: { ...SAVE_PROBLEMS, 409: 'The name is in use.' },
  },
} as const satisfies Routes
