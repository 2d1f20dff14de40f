import { api } from '@/lib/entry/http/api'
import { examineSystem } from '@/lib/services/system/examine'

export const GET = api(async ({ app, caller }) => Response.json(await examineSystem(app, caller)))
