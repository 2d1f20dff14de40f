import type { recordRoutes } from '@/lib/contract/routes/records'
import type { Handlers } from '@/lib/entry/http/handler'
import { rateLimit } from '@/lib/entry/http/rate-limit'
import { getRecords } from '@/lib/services/records/get'
import { getTraces } from '@/lib/services/records/get-traces'

const admit = rateLimit('reads of records', 120, 10)

export const recordHandlers: Handlers<typeof recordRoutes> = {
  getRecords({ app, caller, params, query }) {
    admit(caller)
    return getRecords(app, caller, params, query)
  },
  getTraces({ app, caller, params }) {
    admit(caller)
    return getTraces(app, caller, params)
  },
}
