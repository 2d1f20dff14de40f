import { z } from 'zod'
import { BULK_ACTIONS } from '@/lib/contract/schemas/actions'
import { selectionSchema } from '@/lib/contract/schemas/selection'
import { changeSchema, DRIFT_KINDS } from '@/lib/domain/connector/view'
import { comment } from './connectors'

const scope = z.union([z.enum(['all', 'failed']), z.int().min(0)], { error: 'Give "all", "failed" or a task\'s id.' })

export const restartBody = z.strictObject({ scope: scope.default('all'), comment })

export const autoRestartBody = z.object({ enabled: z.boolean(), comment })

export const restoreDriftBody = z.object({ kind: z.enum(DRIFT_KINDS).optional(), comment })

export const acceptDriftBody = restoreDriftBody.extend({ changes: z.array(changeSchema).optional() })

export const actionsBody = z.strictObject({
  connectors: selectionSchema,
  action: z.enum(BULK_ACTIONS),
  dryRun: z.boolean().optional(),
  comment,
})
