import { z } from 'zod'
import { RESULT_NOTES, results } from '@/lib/contract/models/common'
import { model } from '@/lib/contract/models/model'
import { CLUSTER, comment, CONNECTOR, done, ok, type Routes } from '@/lib/contract/route'
import { adoptionReportSchema, adoptSchema, settleSchema } from '@/lib/contract/schemas/adoption'
import { selectionSchema } from '@/lib/contract/schemas/selection'
import { ONE_CONNECTOR } from './examples'

model('Adopted', 'What became of one connector of an adoption.', adoptionReportSchema.shape.items.element, {
  ...RESULT_NOTES,
  state: 'Null if Connect shows none, as for a failed connector.',
  maskedKeys: 'Keys whose values Connect masks, and that have to be given.',
})

const releaseBody = z.object({ connectors: selectionSchema, comment })

export const adoptionRoutes = {
  adoptConnectors: {
    method: 'POST',
    path: `${CLUSTER}/adopt`,
    summary: 'Adopt unmanaged connectors',
    details: 'Nothing is written to Connect, so nothing restarts.',
    who: 'admin',
    body: adoptSchema,
    notes: {
      rules: 'In a pattern, `*` stands for any characters.',
      mapping: 'The text of a mapping file, whose rules follow those in `rules`.',
      names: 'Leaves out every other connector.',
      secrets: 'By connector, the values that Connect masks.',
    },
    example: { body: { rules: [{ pattern: 'payments-*', team: 'payments' }], dryRun: true } },
    answers: ok('A result for each, and the patterns that matched nothing.', adoptionReportSchema),
  },
  settleConnector: {
    method: 'POST',
    path: `${CONNECTOR}/settle`,
    summary: 'End a conflict, or restore an orphan',
    who: 'admin',
    body: settleSchema,
    notes: {
      action:
        "For a conflict, `take` Connect's config, `overwrite` it, or `drop` the record. For an orphan, `restore`.",
      secrets: 'The values that Connect masks.',
    },
    example: { body: { action: 'take' } },
    conditional: true,
    answers: done('It is settled.'),
    problems: { 409: 'The connector is not in conflict, or not orphaned.' },
  },
  reassignConnectors: {
    method: 'POST',
    path: '/api/v1/reassign',
    summary: 'Move connectors to another team',
    who: 'admin',
    body: releaseBody.extend({ team: z.string() }),
    example: { body: { connectors: ONE_CONNECTOR, team: 'growth' } },
    answers: ok('A result for each.', results),
  },
  releaseConnectors: {
    method: 'POST',
    path: '/api/v1/release',
    summary: 'Stop managing connectors',
    details: 'Their records leave the registry, and they run on in Connect.',
    who: 'admin',
    body: releaseBody,
    example: { body: { connectors: ONE_CONNECTOR } },
    answers: ok('A result for each.', results),
  },
} as const satisfies Routes
