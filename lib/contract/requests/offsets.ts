import { z } from 'zod'
import type { OffsetOrder } from '@/lib/domain/offsets/offsets'
import { comment } from './connectors'

const json = z.string('Give the JSON as a string, so that no number is rounded.').max(65_536)

const edit = z
  .strictObject({ id: z.string().optional(), partition: json.optional(), offset: json.nullable() })
  .refine(({ id, partition }) => (id === undefined) !== (partition === undefined), 'Give either id or partition.')
  .transform(({ id, partition, offset }) => (id === undefined ? { partition: partition!, offset } : { id, offset }))

export const offsetsBody = z
  .strictObject({
    version: z.string('Name the version of the offsets that you read.'),
    changes: z.array(edit).min(1).optional(),
    reset: z.literal(true).optional(),
    restore: z.string().min(1).optional(),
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
