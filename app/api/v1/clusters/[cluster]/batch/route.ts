import { batchSchema } from '@/lib/contract/schemas/batch'
import { api } from '@/lib/entry/http/api'
import { rateLimit } from '@/lib/entry/http/rate-limit'
import { readBody } from '@/lib/entry/http/read-request'
import { saveBatch } from '@/lib/services/connectors/save-batch'

/** A file of 16 MiB can grow when it becomes JSON. */
const MAX_MIB = 32

/** A dry run is a validation of each of its connectors. */
const admit = rateLimit('dry runs', 120, 5)

export const POST = api<{ cluster: string }>(async ({ app, caller, params, request }) => {
  const batch = await readBody(request, batchSchema, MAX_MIB)
  if (batch.dryRun) admit(caller)
  return Response.json(await saveBatch(app, caller, params.cluster, batch))
})
