import { z } from 'zod'
import { REQUESTED } from '@/lib/contract/models/connector'
import { listOf, model } from '@/lib/contract/models/model'
import { comment, CONNECTOR, done, ok, type Routes } from '@/lib/contract/route'
import { resendPreviewSchema, RUN_KEPT_MINUTES, runViewSchema } from '@/lib/contract/schemas/runs'
import { pastedSchema, TRIAL_SECONDS, trialSchema } from '@/lib/contract/schemas/trial'
import { DRAFT, draftBody } from './connectors'
import { CONFIG } from './examples'

const trial = model('Trial', 'What a trial found.', trialSchema, {
  checks:
    '`config`, `starts`, `signs in`, `converters`, each `transforms.ALIAS` and, for Debezium, `tables`. A check that was not made is `skipped`.',
  records:
    "Each with what came out of every step. A value that a sink's transform has changed is in Java's notation, which may change.",
  withheld: 'Why the records have verdicts and no content.',
})

const run = model('Run', 'A resend, a set-aside or a backfill.', runViewSchema, {
  state: '`partial`: some of it was done. `message` says what.',
})

const STARTED = 'It has started. `GET …/runs` tells when it has ended, and how.'
const BUSY = 'Another run is under way for this connector'
const TRIAL_PROBLEMS = {
  429: 'The caller or the cluster has too many trials under way.',
  503: 'No worker or no Kafka Connect is there to run it.',
}

export const runRoutes = {
  tryConnector: {
    method: 'POST',
    path: `${CONNECTOR}/trial`,
    summary: 'Try a config without saving it',
    details: `It runs a temporary connector, and answers within ${TRIAL_SECONDS} s. No record reaches a real topic or the other system. The connector need not exist.`,
    who: 'editor',
    body: draftBody.extend({ records: pastedSchema.optional() }),
    notes: { ...DRAFT, records: "For a sink: records to try in place of its topics'." },
    example: { body: { config: CONFIG } },
    answers: ok('What the trial found, failures included.', trial),
    problems: { 403: 'A save would be refused, or wait for review.', 409: 'It was cancelled.', ...TRIAL_PROBLEMS },
  },
  cancelTrial: {
    method: 'DELETE',
    path: `${CONNECTOR}/trial`,
    summary: "Cancel the caller's trials of a connector",
    details: 'Closing the connection does the same.',
    who: 'anyone',
    answers: done('None is under way any more.'),
  },
  tryRequest: {
    method: 'POST',
    path: '/api/v1/requests/{id}/trial',
    summary: 'Try the config of an open request',
    who: 'reviewer',
    body: z.strictObject({ revision: z.string(), records: pastedSchema.optional() }),
    notes: { revision: "The request's revision that the reviewer read." },
    example: { body: { revision: 'REVISION' } },
    answers: ok('What the trial found, failures included.', trial),
    problems: { 409: 'The request is closed, or holds no config.', 412: 'It has been amended.', ...TRIAL_PROBLEMS },
  },
  setAside: {
    method: 'POST',
    path: `${CONNECTOR}/set-aside`,
    summary: 'Set aside the record that stopped a sink',
    details:
      'The record stays in the dead-letter topic, and the sink goes on. It is reviewed like a change of offsets.',
    who: 'editor',
    body: z.strictObject({ ids: z.array(z.string().max(100)).max(1000).optional(), comment }),
    notes: {
      ids: 'The dead letters that the caller saw stop the sink. If others have stopped it since, it answers 409.',
    },
    example: { body: { comment: 'The producer has been told.' } },
    answers: { ...ok(STARTED, z.object({ run })), 202: REQUESTED },
    problems: { 409: `No record has stopped the sink, or the other system is down. ${BUSY}.` },
  },
  resendDeadLetters: {
    method: 'POST',
    path: `${CONNECTOR}/dead-letters/resend`,
    summary: "Resend dead letters to the sink's destination",
    details:
      'Without `ids` or `cause`, all that are not dealt with. Those that are delivered are marked as dealt with. It is reviewed like a change of offsets.',
    who: 'editor',
    body: z.strictObject({
      ids: z.array(z.string().max(100)).min(1).max(1000).optional(),
      cause: z.string().max(100).optional(),
      dryRun: z.boolean().optional(),
      comment,
    }),
    notes: { cause: 'The `id` of a cause.' },
    example: { body: { dryRun: true } },
    answers: { ...ok(STARTED, resendPreviewSchema.extend({ run: run.nullable() })), 202: REQUESTED },
    dryRun: resendPreviewSchema,
    problems: { 409: `A resend is not safe for this plugin, or there is nothing to resend. ${BUSY}.` },
  },
  addTable: {
    method: 'POST',
    path: `${CONNECTOR}/tables`,
    summary: 'Add a table to a Debezium source, and backfill it',
    details: 'A table that the source has already is only backfilled. It is checked and reviewed like a save.',
    who: 'editor',
    body: z.strictObject({ table: z.string().trim().max(200), comment }),
    notes: { table: 'As `schema.table` or, for MySQL, `database.table`.' },
    example: { body: { table: 'public.customers' } },
    answers: { ...ok(STARTED, z.object({ run })), 202: REQUESTED },
    problems: { 409: `It is no running Debezium source. ${BUSY}.` },
  },
  listRuns: {
    method: 'GET',
    path: `${CONNECTOR}/runs`,
    summary: "List a connector's resends, set-asides and backfills",
    details: `One that has ended is listed for ${RUN_KEPT_MINUTES} minutes. History keeps its result.`,
    who: 'anyone',
    answers: ok('The newest first.', listOf(run)),
  },
  cancelRun: {
    method: 'DELETE',
    path: `${CONNECTOR}/runs/{run}`,
    summary: 'End a run early',
    details: 'What it has delivered stays delivered. Debezium goes on with a backfill that it has begun.',
    who: 'operator',
    notes: { run: 'Its id.' },
    answers: done('It is being ended, or has ended.'),
  },
} as const satisfies Routes
