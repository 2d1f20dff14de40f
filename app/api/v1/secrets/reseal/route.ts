import { api } from '@/lib/entry/http/api'
import { reseal } from '@/lib/services/secrets/reseal'

export const POST = api(async ({ app, caller }) => Response.json(await reseal(app, caller)))
