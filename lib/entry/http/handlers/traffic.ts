import type { trafficRoutes } from '@/lib/contract/routes/traffic'
import type { Handlers } from '@/lib/entry/http/handler'
import { findTraffic } from '@/lib/services/traffic/get'

export const trafficHandlers: Handlers<typeof trafficRoutes> = {
  getTraffic: ({ app, params }) => findTraffic(app, params),
}
