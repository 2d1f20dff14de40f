import { ONE_CONNECTOR } from './examples'
import { model } from '@/lib/contract/models/model'
import { RESULT_NOTES, results } from '@/lib/contract/models/common'
import { CLUSTER, CONNECTOR, done, ok, type Tag } from '@/lib/contract/route'
import { reassignBody, releaseBody } from '@/lib/contract/requests/connectors'
import { adoptionReportSchema, adoptSchema, settleSchema } from '@/lib/contract/schemas/adoption'

model('Adopted', 'What became of one connector of an adoption.', adoptionReportSchema.shape.items.element, {
  ...RESULT_NOTES,
  state: 'Null if Connect shows none, as for a failed connector.',
  maskedKeys: 'Keys whose values Connect masks, and that have to be given.',
})

export const adoption: Tag = {
  name: 'Adoption',
  description: 'Bring connectors under management, move them between teams, and let them go.',
  operations: {
    [`POST ${CLUSTER}/adopt`]: {
      id: 'adoptConnectors',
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
    [`POST ${CONNECTOR}/settle`]: {
      id: 'settleConnector',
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
    'POST /api/v1/reassign': {
      id: 'reassignConnectors',
      summary: 'Move connectors to another team',
      who: 'admin',
      body: reassignBody,
      example: { body: { connectors: ONE_CONNECTOR, team: 'growth' } },
      answers: ok('A result for each.', results),
    },
    'POST /api/v1/release': {
      id: 'releaseConnectors',
      summary: 'Stop managing connectors',
      details: 'Their records leave the registry, and they run on in Connect.',
      who: 'admin',
      body: releaseBody,
      example: { body: { connectors: ONE_CONNECTOR } },
      answers: ok('A result for each.', results),
    },
  },
}
