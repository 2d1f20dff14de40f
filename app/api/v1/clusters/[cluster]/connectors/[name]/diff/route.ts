import { z } from 'zod'
import { api } from '@/lib/http/api'
import { readQuery } from '@/lib/http/read-request'
import type { Place } from '@/lib/registry/app'
import { compareRevisions } from '@/lib/registry/history/revisions'

const query = z.object({ from: z.string(), to: z.string() })

export const GET = api<Place>(async ({ app, params, request }) => {
  const { from, to } = readQuery(request, query)
  return Response.json(await compareRevisions(app, params, from, to))
})
