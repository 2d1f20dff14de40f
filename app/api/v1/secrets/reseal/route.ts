import { api } from '@/lib/http/api'
import { reseal } from '@/lib/registry/rotation/reseal'

export const POST = api(async ({ app, caller }) => Response.json(await reseal(app, caller)))
