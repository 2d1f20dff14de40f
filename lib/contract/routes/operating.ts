import { z } from 'zod'
import { results } from '@/lib/contract/models/common'
import { asConnector, SAVE_PROBLEMS, SAVED } from '@/lib/contract/models/connector'
import { model } from '@/lib/contract/models/model'
import { comment, CONNECTOR, done, ok, type Routes } from '@/lib/contract/route'
import { BULK_ACTIONS } from '@/lib/contract/schemas/actions'
import { lagViewSchema } from '@/lib/contract/schemas/lag'
import { selectionSchema } from '@/lib/contract/schemas/selection'
import { RUN_STATES } from '@/lib/domain/connector/config'
import { changeSchema, DRIFT_KINDS } from '@/lib/domain/connector/view'

const lag = model('Lag', 'How far a sink is behind its topics, in offsets. Null means unknown.', lagViewSchema, {
  total: 'The sum over the partitions whose lag is known. When it is null, `problem` says why.',
  samples: 'Oldest first.',
})

const UNMANAGED = { 409: 'Patchbay does not manage the connector as it stands.' }
const KIND = "The connector's `driftKind`, as the caller saw it."

const scope = z.union([z.enum(['all', 'failed']), z.int().min(0)], { error: 'Give "all", "failed" or a task\'s id.' })

const restoreDriftBody = z.object({ kind: z.enum(DRIFT_KINDS).optional(), comment })

const YEAR_SECONDS = 366 * 86_400

const quietBody = z
  .strictObject({
    limitSeconds: z.int().min(1).max(YEAR_SECONDS).nullable().default(null),
    mayBeSilent: z.boolean().default(false),
    emptyTables: z
      .array(z.string().regex(/^[\w.-]{1,249}$/, 'Name a table as the warning does, such as public.orders.'))
      .max(1000)
      .default([]),
    comment,
  })
  .refine(({ limitSeconds, mayBeSilent }) => limitSeconds === null || !mayBeSilent, {
    path: ['limitSeconds'],
    error: 'A connector that may be silent has no limit.',
  })

const actionsBody = z.strictObject({
  connectors: selectionSchema,
  action: z.enum(BULK_ACTIONS),
  dryRun: z.boolean().optional(),
  comment,
})

export const operatingRoutes = {
  setState: {
    method: 'PUT',
    path: `${CONNECTOR}/state`,
    summary: 'Pause, stop or resume a connector',
    details: 'It skips policy, validation and review.',
    who: 'operator',
    body: z.object({ state: z.enum(RUN_STATES), comment }),
    notes: { state: '`running` also lifts a pause made directly in Connect.' },
    example: { body: { state: 'paused' } },
    conditional: true,
    answers: { 200: asConnector('The state is stored, and the worker applies it.') },
    problems: UNMANAGED,
  },
  restartConnector: {
    method: 'POST',
    path: `${CONNECTOR}/restart`,
    summary: 'Restart a connector or its tasks',
    who: 'operator',
    body: z.strictObject({ scope: scope.default('all'), comment }),
    notes: { scope: "Everything, what has failed, or a task's id." },
    example: { body: { scope: 'failed' } },
    answers: done('Connect has taken the order.'),
    problems: UNMANAGED,
  },
  setAutoRestart: {
    method: 'PUT',
    path: `${CONNECTOR}/auto-restart`,
    summary: 'Switch automatic restart on or off',
    who: 'operator',
    body: z.object({ enabled: z.boolean(), comment }),
    example: { body: { enabled: false } },
    conditional: true,
    answers: { 200: asConnector('The connector.') },
    problems: UNMANAGED,
  },
  setQuiet: {
    method: 'PUT',
    path: `${CONNECTOR}/quiet`,
    summary: 'Say how quiet a connector may be',
    details: 'It replaces the whole allowance, skips review, and does not restart the connector.',
    who: 'operator',
    body: quietBody,
    notes: {
      limitSeconds: 'How long a source may write nothing, or a sink with lag commit nothing.',
      mayBeSilent: 'It may do so for ever, and a source need never have written.',
      emptyTables: 'The tables of a Debezium list that need no topic.',
    },
    example: { body: { limitSeconds: 3600 } },
    conditional: true,
    answers: { 200: asConnector('The connector.') },
    problems: UNMANAGED,
  },
  actOnConnectors: {
    method: 'POST',
    path: '/api/v1/actions',
    summary: 'Pause, resume, stop or restart many connectors',
    who: 'operator',
    body: actionsBody,
    example: { body: { connectors: { cluster: 'dev', health: 'failed' }, action: 'restart-failed' } },
    answers: ok('A result for each, refusals included.', results),
  },
  restoreDrift: {
    method: 'POST',
    path: `${CONNECTOR}/drift/restore`,
    summary: 'Make Connect match the registry again',
    who: 'editor',
    body: restoreDriftBody,
    notes: { kind: KIND },
    conditional: true,
    answers: { 200: asConnector('The connector.') },
    problems: { 409: 'There is no drift, or `kind` is not its `driftKind`.' },
  },
  acceptDrift: {
    method: 'POST',
    path: `${CONNECTOR}/drift/accept`,
    summary: 'Take what Connect has into the registry',
    details: 'It is checked and reviewed like a save. Only an admin accepts a deletion.',
    who: 'editor',
    body: restoreDriftBody.extend({ changes: z.array(changeSchema).optional() }),
    notes: { kind: KIND, changes: "The connector's `drift`, as the caller saw it." },
    conditional: true,
    answers: { 200: SAVED[200], 202: SAVED[202], ...done('A deletion was accepted.') },
    problems: { ...SAVE_PROBLEMS, 409: 'There is no drift, or it is not what `kind` or `changes` says.' },
  },
  getLag: {
    method: 'GET',
    path: `${CONNECTOR}/lag`,
    summary: "Read a sink's lag",
    who: 'anyone',
    answers: ok('The latest measurement, and those before it.', lag),
    problems: { 404: 'There is no such connector, or it is a source.' },
  },
} as const satisfies Routes
