import { api } from '@/lib/entry/http/api'
import type { Place } from '@/lib/services/app'
import { getLag } from '@/lib/services/connectors/get-lag'

export const GET = api<Place>(async ({ app, params }) => Response.json(getLag(app, params)))
