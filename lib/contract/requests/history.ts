import { z } from 'zod'
import { auditFiltersSchema, SECRET_SOURCES } from '@/lib/contract/schemas/history'
import { comment } from './connectors'

export const eventsQuery = auditFiltersSchema.extend({
  limit: z.coerce.number().int().min(1).optional(),
  cursor: z.coerce.number().int().min(0).optional(),
})

export const eventsExportQuery = auditFiltersSchema.extend({ format: z.enum(['csv', 'json']).default('json') })

export const diffQuery = z.object({ from: z.string(), to: z.string() })

export const revivalBody = z.strictObject({
  entered: z.record(z.string(), z.string()).optional(),
  comment,
  dryRun: z.boolean().default(false),
})

export const rollbackBody = revivalBody.extend({
  revision: z.string().max(100),
  secrets: z.enum(SECRET_SOURCES).default('current'),
})
