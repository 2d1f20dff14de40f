import { z } from 'zod'
import { changes, VALIDATION_NOTES } from '@/lib/contract/models/common'
import {
  asConnector,
  changeRequest,
  REQUESTED,
  requestSummary,
  SAVE_PROBLEMS,
  SAVED,
} from '@/lib/contract/models/connector'
import { countsBy, model } from '@/lib/contract/models/model'
import { comment, CONNECTOR, done, ok, type Routes } from '@/lib/contract/route'
import { promotionPreviewSchema, promotionSchema } from '@/lib/contract/schemas/promotion'
import { REQUEST_STATUSES } from '@/lib/contract/schemas/request'

const page = model(
  'RequestPage',
  'One page of requests, the latest change first.',
  z.object({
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
const REVIEW_PROBLEMS = { 409: 'It is closed or outdated.', 412: 'It has been amended since that `revision`.' }

const revision = z.string('Name the revision of the request that you read.')

const NO_REASON = 'Say why, so that its author knows what to change.'

const requestsQuery = z.object({
  status: z.enum(REQUEST_STATUSES).optional(),
  cluster: z.string().optional(),
  name: z.string().optional(),
  mine: z.stringbool().optional(),
  limit: z.coerce.number().int().min(0).max(1000).optional(),
  offset: z.coerce.number().int().min(0).optional(),
})

export const reviewRoutes = {
  listRequests: {
    method: 'GET',
    path: '/api/v1/requests',
    summary: 'List change requests',
    who: 'anyone',
    query: requestsQuery,
    notes: { mine: "`true` for the caller's own.", limit: '100 by default.', offset: 'How many to skip.' },
    example: { query: { status: 'open' } },
    answers: ok('A page.', page),
  },
  getRequest: {
    method: 'GET',
    path: '/api/v1/requests/{id}',
    summary: 'Read a change request',
    who: 'anyone',
    notes: NOTES,
    answers: ok('The request, with its diff.', changeRequest),
  },
  approveRequest: {
    method: 'POST',
    path: '/api/v1/requests/{id}/approve',
    summary: 'Approve a request',
    who: 'reviewer',
    body: z.object({ revision, comment }),
    notes: NOTES,
    example: { body: { revision: 'REVISION' } },
    answers: ok('The change is saved.', changeRequest),
    problems: { ...REVIEW_PROBLEMS, 422: "A field is not valid, or today's checks refuse the change." },
  },
  rejectRequest: {
    method: 'POST',
    path: '/api/v1/requests/{id}/reject',
    summary: 'Reject a request',
    who: 'reviewer',
    body: z.object({ revision, comment: z.string(NO_REASON).trim().min(1, NO_REASON).max(2000) }),
    notes: { ...NOTES, comment: 'What its author should change.' },
    example: { body: { revision: 'REVISION', comment: 'Use a reference for the password' } },
    answers: ok('It is back with its author.', changeRequest),
    problems: REVIEW_PROBLEMS,
  },
  withdrawRequest: {
    method: 'POST',
    path: '/api/v1/requests/{id}/withdraw',
    summary: 'Withdraw a request',
    who: 'author',
    notes: NOTES,
    answers: ok('It is closed.', changeRequest),
    problems: { 409: 'It is closed already.' },
  },
  requestDeletion: {
    method: 'POST',
    path: `${CONNECTOR}/request-deletion`,
    summary: 'Ask for a deletion',
    who: 'editor',
    body: z.object({ comment }),
    example: { body: { comment: 'Nothing reads its topic' } },
    conditional: true,
    answers: { 202: REQUESTED },
    problems: { 409: 'Patchbay does not manage the connector as it stands.' },
  },
  promoteConnector: {
    method: 'POST',
    path: `${CONNECTOR}/promote`,
    summary: 'Promote a connector to another cluster',
    details: 'It is a save on the target. No secret of the source gets across.',
    who: 'targetEditor',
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
      200: asConnector('The target or, in a dry run, what would happen.'),
    },
    dryRun: preview,
    problems: { ...SAVE_PROBLEMS, 412: 'The source or the target has changed since.' },
  },
  getOutsideWrite: {
    method: 'GET',
    path: `${CONNECTOR}/outside-write`,
    summary: 'Read an outside write that waits for an admin',
    who: 'anyone',
    answers: ok('From what was last applied to what was written.', z.object({ changes })),
    problems: { 404: 'There is no such cluster, or no outside write waits.' },
  },
  discardOutsideWrite: {
    method: 'POST',
    path: `${CONNECTOR}/discard`,
    summary: 'Discard an outside write',
    details: 'To accept it instead, save its config unchanged.',
    who: 'admin',
    body: z.object({ comment }),
    conditional: true,
    answers: done('The registry holds what was last applied.'),
    problems: { 409: 'No outside write waits.' },
  },
} as const satisfies Routes
