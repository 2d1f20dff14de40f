import { z } from 'zod'
import { REQUESTED } from '@/lib/contract/models/connector'
import { model } from '@/lib/contract/models/model'
import { comment, CONNECTOR, ok, type Routes } from '@/lib/contract/route'
import {
  earlierOffsetsSchema,
  offsetsPreviewSchema,
  offsetsViewSchema,
  type OffsetOrder,
} from '@/lib/domain/offsets/offsets'

const current = model('Offsets', "A connector's offsets.", offsetsViewSchema, {
  version: 'Names these very offsets. A change must give it.',
  offsets: '`id` names a partition even when its text is scrubbed of secrets.',
  ranges: "Where each partition of a sink's topics starts and ends, also those that it has no offset for.",
  rangesProblem: 'Why ranges are missing, if so.',
})

const outcome = z.object({
  outcome: z.enum(['ready', 'done', 'unchanged']),
  ...offsetsPreviewSchema.shape,
})

const json = z.string('Give the JSON as a string, so that no number is rounded.').max(65_536)

const edit = z
  .strictObject({ id: z.string().optional(), partition: json.optional(), offset: json.nullable() })
  .refine(({ id, partition }) => (id === undefined) !== (partition === undefined), 'Give either id or partition.')
  .transform(({ id, partition, offset }) => (id === undefined ? { partition: partition!, offset } : { id, offset }))

const offsetsBody = z
  .strictObject({
    version: z.string('Name the version of the offsets that you read.'),
    changes: z.array(edit).min(1).optional(),
    reset: z.literal(true).optional(),
    restore: z.string().min(1).optional(),
    keepSkipped: z.boolean().optional(),
    dryRun: z.boolean().optional(),
    comment,
  })
  .refine(
    ({ changes, reset, restore }) => [changes, reset, restore].filter(Boolean).length === 1,
    'Give one of changes, reset and restore.',
  )
  .transform(({ changes, reset, restore, ...rest }) => {
    const order: OffsetOrder = changes ? { changes } : reset ? { reset } : { restore: restore! }
    return { ...rest, ...order }
  })

export const offsetRoutes = {
  getOffsets: {
    method: 'GET',
    path: `${CONNECTOR}/offsets`,
    summary: "Read a connector's offsets",
    who: 'offsets',
    answers: ok('The offsets.', current),
    problems: { 409: 'Connect is too old for it, or does not have the connector.' },
  },
  changeOffsets: {
    method: 'POST',
    path: `${CONNECTOR}/offsets`,
    summary: 'Change, reset or restore offsets',
    details:
      'Give one of `changes`, `reset` and `restore`. It is reviewed like a change of config. The offset of a sink has to lie within its partition.',
    who: 'editor',
    body: offsetsBody,
    notes: {
      version: 'Of the offsets that the caller read.',
      changes: 'Each gives either `id` or `partition`. A null `offset` clears it.',
      keepSkipped:
        "First copies the records that a sink passes over to its dead-letter topic. The answer's `skipped` counts them.",
      reset: 'Clears every offset.',
      restore: 'The id of an event with `keepsOffsets`.',
    },
    example: { body: { version: 'VERSION', reset: true, dryRun: true } },
    answers: { ...ok('What has changed or, in a dry run, would.', outcome), 202: REQUESTED },
    dryRun: outcome,
    problems: { 409: 'The connector is not stopped, or not managed.', 412: 'The offsets are not at that `version`.' },
  },
  getEarlierOffsets: {
    method: 'GET',
    path: `${CONNECTOR}/offsets/earlier/{event}`,
    summary: 'Read the offsets from before a change',
    who: 'offsets',
    notes: { event: 'The id of an event with `keepsOffsets`.' },
    answers: ok('Every partition as it was, with what the event asked for it.', earlierOffsetsSchema),
    problems: { 409: 'They are sealed with a retired key.' },
  },
} as const satisfies Routes
