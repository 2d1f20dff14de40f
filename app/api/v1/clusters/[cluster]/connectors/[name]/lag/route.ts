import { api } from '@/lib/http/api'
import type { Place } from '@/lib/registry/app'
import { getLag } from '@/lib/registry/get-lag'

export const GET = api<Place>(async ({ app, params }) => Response.json(getLag(app, params)))
