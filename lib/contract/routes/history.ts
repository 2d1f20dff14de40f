import { z } from 'zod'
import { listOf, model, text } from '@/lib/contract/models/model'
import {
  asConnector,
  connectorDetail,
  RATE_LIMITED,
  SAVE_PROBLEMS,
  SAVED,
} from '@/lib/contract/models/connector'
import {
  comparison,
  COMPLETE,
  deleted,
  event,
  eventPage,
  revision,
  revival,
} from '@/lib/contract/models/history'
import { CLUSTER, CONNECTOR, ok, type Tag } from '@/lib/contract/route'
import { diffQuery, eventsExportQuery, eventsQuery, revivalBody, rollbackBody } from '@/lib/contract/requests/history'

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

export const history: Tag = {
  name: 'History',
  description: 'The audit trail, revisions, rollback and restore.',
  operations: {
    'GET /api/v1/history': {
      id: 'listEvents',
      summary: 'Search the audit trail',
      who: 'anyone',
      query: eventsQuery,
      notes: { ...FILTERS, limit: '50 by default, and at most 500.' },
      example: { query: { cluster: 'dev', name: 'ticks' } },
      answers: ok('A page.', eventPage),
    },
    'GET /api/v1/history/export': {
      id: 'exportEvents',
      summary: 'Export the audit trail',
      who: 'anyone',
      query: eventsExportQuery,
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
    [`GET ${CONNECTOR}/revisions`]: {
      id: 'listRevisions',
      summary: "List a connector's revisions",
      who: 'anyone',
      answers: ok('Those that history still holds, of a deleted connector too.', revisions),
      problems: { 404: 'There is no such cluster.' },
    },
    [`GET ${CONNECTOR}/diff`]: {
      id: 'compareRevisions',
      summary: 'Compare two revisions',
      who: 'anyone',
      query: diffQuery,
      notes: { from: 'A revision.', to: 'Another revision.' },
      answers: ok('The keys that differ.', comparison),
      problems: NO_REVISION,
    },
    [`POST ${CONNECTOR}/rollback`]: {
      id: 'rollBack',
      summary: 'Go back to an earlier revision',
      details: "It is checked and reviewed like a save. An engineer goes back only to their own team's revisions.",
      who: 'editor',
      body: rollbackBody,
      notes: { entered, secrets: "Whether to keep today's secrets, or take the revision's." },
      example: { body: { revision: 'REVISION', dryRun: true } },
      conditional: true,
      answers: {
        200: asConnector('The connector or, in a dry run, what would happen.', z.union([connectorDetail, revival])),
        202: SAVED[202],
      },
      problems: { ...NO_REVISION, ...SAVE_PROBLEMS, ...RATE_LIMITED },
    },
    'GET /api/v1/deleted': {
      id: 'listDeleted',
      summary: 'List deleted connectors',
      who: 'admin',
      answers: ok('The deleted connectors.', listOf(deleted)),
    },
    [`POST ${CLUSTER}/deleted/{name}/restore`]: {
      id: 'restoreDeleted',
      summary: 'Restore a deleted connector',
      who: 'admin',
      body: revivalBody,
      notes: { entered },
      example: { body: { dryRun: true } },
      answers: { ...SAVED, ...ok('In a dry run, what would happen.', revival) },
      problems: { ...SAVE_PROBLEMS, 409: 'The name is in use.', ...RATE_LIMITED },
    },
  },
}
