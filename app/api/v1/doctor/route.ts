import { api } from '@/lib/http/api'
import { examineSystem } from '@/lib/registry/examine-system'

export const GET = api(async ({ app, caller }) => Response.json(await examineSystem(app, caller)))
