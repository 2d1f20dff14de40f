import { z } from 'zod'
import { REQUEST_STATUSES } from '@/lib/contract/schemas/request'
import { comment } from './connectors'

const revision = z.string('Name the revision of the request that you read.')
const NO_REASON = 'Say why, so that its author knows what to change.'

export const approveBody = z.object({ revision, comment })

export const rejectBody = z.object({ revision, comment: z.string(NO_REASON).trim().min(1, NO_REASON).max(2000) })

export const requestsQuery = z.object({
  status: z.enum(REQUEST_STATUSES).optional(),
  cluster: z.string().optional(),
  name: z.string().optional(),
  mine: z.stringbool().optional(),
  limit: z.coerce.number().int().min(0).max(1000).optional(),
  offset: z.coerce.number().int().min(0).optional(),
})
