import { batchSchema } from '@/lib/connector/batch'
import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { saveBatch } from '@/lib/registry/save-batch'

/** A file of 16 MiB can grow when it becomes JSON. */
const MAX_MIB = 32

export const POST = api<{ cluster: string }>(async ({ app, caller, params, request }) =>
  Response.json({ items: await saveBatch(app, caller, params.cluster, await readBody(request, batchSchema, MAX_MIB)) }),
)
