import { z } from 'zod'
import { countsBy, model, schemaOf } from '@/lib/contract/models/model'
import { changes, VALIDATION_NOTES } from '@/lib/contract/models/common'
import {
  asConnector,
  changeRequest,
  connectorDetail,
  RATE_LIMITED,
  REQUESTED,
  requestSummary,
  SAVE_PROBLEMS,
  SAVED,
} from '@/lib/contract/models/connector'
import { CONNECTOR, done, ok, type Tag } from '@/lib/contract/route'
import { commentQuery } from '@/lib/contract/requests/connectors'
import { approveBody, rejectBody, requestsQuery } from '@/lib/contract/requests/review'
import { promotionPreviewSchema, promotionSchema } from '@/lib/contract/schemas/promotion'
import { REQUEST_STATUSES } from '@/lib/contract/schemas/request'
import type { RequestPage } from '@/lib/services/requests/read'

const page = model(
  'RequestPage',
  'One page of requests, the latest change first.',
  schemaOf<RequestPage>()({
    items: z.array(requestSummary),
    total: z.int(),
    counts: countsBy(REQUEST_STATUSES, z.int()),
    held: z.array(
      z.object({
        cluster: z.string(),
        name: z.string(),
        team: z.string().nullable(),
        writtenAt: z.string().nullable(),
      }),
    ),
  }),
  {
    counts: 'How many each status would show, given the other filters.',
    held: 'The outside writes that wait for an admin, whatever the `status`. `total` and `counts` leave them out.',
  },
)

const preview = model('PromotionPreview', 'What a promotion would do.', promotionPreviewSchema, {
  ...VALIDATION_NOTES,
  choices:
    'The keys that differ between the two clusters, or may. Those with the same `login` are kept or replaced together.',
})

const NOTES = { id: "The request's id.", revision: "The request's revision, as the caller read it." }
const VERDICT_PROBLEMS = { 409: 'It is closed or outdated.', 412: 'It has been amended since that `revision`.' }

export const review: Tag = {
  name: 'Review',
  description: 'Change requests, promotion between clusters, and outside writes that wait.',
  operations: {
    'GET /api/v1/requests': {
      id: 'listRequests',
      summary: 'List change requests',
      who: 'anyone',
      query: requestsQuery,
      notes: { mine: "`true` for the caller's own.", limit: '100 by default.', offset: 'How many to skip.' },
      example: { query: { status: 'open' } },
      answers: ok('A page.', page),
    },
    'GET /api/v1/requests/{id}': {
      id: 'getRequest',
      summary: 'Read a change request',
      who: 'anyone',
      notes: NOTES,
      answers: ok('The request, with its diff.', changeRequest),
    },
    'POST /api/v1/requests/{id}/approve': {
      id: 'approveRequest',
      summary: 'Approve a request',
      who: 'reviewer',
      body: approveBody,
      notes: NOTES,
      example: { body: { revision: 'REVISION' } },
      answers: ok('The change is saved.', changeRequest),
      problems: { ...VERDICT_PROBLEMS, 422: "A field is not valid, or today's checks refuse the change." },
    },
    'POST /api/v1/requests/{id}/reject': {
      id: 'rejectRequest',
      summary: 'Reject a request',
      who: 'reviewer',
      body: rejectBody,
      notes: { ...NOTES, comment: 'What its author should change.' },
      example: { body: { revision: 'REVISION', comment: 'Use a reference for the password' } },
      answers: ok('It is back with its author.', changeRequest),
      problems: VERDICT_PROBLEMS,
    },
    'POST /api/v1/requests/{id}/withdraw': {
      id: 'withdrawRequest',
      summary: 'Withdraw a request',
      who: 'author',
      notes: NOTES,
      answers: ok('It is closed.', changeRequest),
      problems: { 409: 'It is closed already.' },
    },
    [`POST ${CONNECTOR}/request-deletion`]: {
      id: 'requestDeletion',
      summary: 'Ask for a deletion',
      who: 'editor',
      body: commentQuery,
      example: { body: { comment: 'Nothing reads its topic' } },
      conditional: true,
      answers: { 202: REQUESTED },
      problems: { 409: 'Patchbay does not manage the connector as it stands.' },
    },
    [`POST ${CONNECTOR}/promote`]: {
      id: 'promoteConnector',
      summary: 'Promote a connector to another cluster',
      details: 'It is a save on the target. No secret of the source gets across.',
      who: 'editor',
      body: promotionSchema,
      notes: {
        to: 'The target cluster.',
        keep: 'By key, whether the target keeps its own value. For a key of a login, it holds for the whole login.',
        values: 'Values for the target alone. An empty one leaves its key out.',
        sourceRevision: 'From a dry run, to make the promotion conditional on it.',
        targetRevision: 'Likewise. Null: the target must not exist.',
      },
      example: { body: { to: 'prod', dryRun: true } },
      answers: {
        ...SAVED,
        200: asConnector('The target or, in a dry run, what would happen.', z.union([connectorDetail, preview])),
      },
      problems: { ...SAVE_PROBLEMS, 412: 'The source or the target has changed since.', ...RATE_LIMITED },
    },
    [`GET ${CONNECTOR}/outside-write`]: {
      id: 'getOutsideWrite',
      summary: 'Read an outside write that waits for an admin',
      who: 'anyone',
      answers: ok('From what was last applied to what was written.', z.object({ changes })),
      problems: { 404: 'There is no such cluster, or no outside write waits.' },
    },
    [`POST ${CONNECTOR}/discard`]: {
      id: 'discardOutsideWrite',
      summary: 'Discard an outside write',
      details: 'To accept it instead, save its config unchanged.',
      who: 'admin',
      body: commentQuery,
      conditional: true,
      answers: done('The registry holds what was last applied.'),
      problems: { 409: 'No outside write waits.' },
    },
  },
}
