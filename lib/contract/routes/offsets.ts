import { z } from 'zod'
import { REQUESTED } from '@/lib/contract/models/connector'
import { model, schemaOf } from '@/lib/contract/models/model'
import { offsetsBody } from '@/lib/contract/requests/offsets'
import { CONNECTOR, ok, type Tag } from '@/lib/contract/route'
import { earlierOffsetsSchema, offsetsPreviewSchema, offsetsViewSchema } from '@/lib/domain/offsets/offsets'
import type { OffsetOutcome } from '@/lib/services/offsets/change'

const current = model('Offsets', "A connector's offsets.", offsetsViewSchema, {
  version: 'Names these very offsets. A change must give it.',
  offsets: '`id` names a partition even when its text is scrubbed of secrets.',
  ranges: "Where each partition of a sink's topics starts and ends, also those that it has no offset for.",
  rangesProblem: 'Why ranges are missing, if so.',
})

const outcome = schemaOf<Exclude<OffsetOutcome, { outcome: 'requested' }>>()({
  outcome: z.enum(['ready', 'done', 'unchanged']),
  ...offsetsPreviewSchema.shape,
})

export const offsets: Tag = {
  name: 'Offsets',
  description: 'Partitions and offsets are JSON in a string, so that no client rounds a 64-bit number.',
  operations: {
    [`GET ${CONNECTOR}/offsets`]: {
      id: 'getOffsets',
      summary: "Read a connector's offsets",
      who: 'offsets',
      answers: ok('The offsets.', current),
      problems: { 409: 'Connect is too old for it, or does not have the connector.' },
    },
    [`POST ${CONNECTOR}/offsets`]: {
      id: 'changeOffsets',
      summary: 'Change, reset or restore offsets',
      details:
        'Give one of `changes`, `reset` and `restore`. It is reviewed like a change of config. The offset of a sink has to lie within its partition.',
      who: 'editor',
      body: offsetsBody,
      notes: {
        version: 'Of the offsets that the caller read.',
        changes: 'Each gives either `id` or `partition`. A null `offset` clears it.',
        reset: 'Clears every offset.',
        restore: 'The id of an event with `keepsOffsets`.',
      },
      example: { body: { version: 'VERSION', reset: true, dryRun: true } },
      answers: { ...ok('What has changed or, in a dry run, would.', outcome), 202: REQUESTED },
      problems: { 409: 'The connector is not stopped, or not managed.', 412: 'The offsets are not at that `version`.' },
    },
    [`GET ${CONNECTOR}/offsets/earlier/{event}`]: {
      id: 'getEarlierOffsets',
      summary: 'Read the offsets from before a change',
      who: 'offsets',
      notes: { event: 'The id of an event with `keepsOffsets`.' },
      answers: ok('Every partition as it was, with what the event asked for it.', earlierOffsetsSchema),
      problems: { 409: 'They are sealed with a retired key.' },
    },
  },
}
