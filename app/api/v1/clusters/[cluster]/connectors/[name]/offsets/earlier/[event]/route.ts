import { api } from '@/lib/entry/http/api'
import type { Place } from '@/lib/services/app'
import { getEarlierOffsets } from '@/lib/services/offsets/read'

export const GET = api<Place & { event: string }>(async ({ app, caller, params: { event, ...place } }) =>
  Response.json(await getEarlierOffsets(app, caller, place, event)),
)
