import { api } from '@/lib/http/api'
import type { Place } from '@/lib/registry/app'
import { getEarlierOffsets } from '@/lib/registry/offsets/read'

export const GET = api<Place & { event: string }>(async ({ app, caller, params: { event, ...place } }) =>
  Response.json(await getEarlierOffsets(app, caller, place, event)),
)
