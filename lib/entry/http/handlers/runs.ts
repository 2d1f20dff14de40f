import type { runRoutes } from '@/lib/contract/routes/runs'
import type { Handlers } from '@/lib/entry/http/handler'
import { rateLimit } from '@/lib/entry/http/rate-limit'
import { requestedResponse } from '@/lib/entry/http/responses'
import { addTable } from '@/lib/services/connectors/add-table'
import { resendDeadLetters } from '@/lib/services/dead-letters/resend'
import { setAside } from '@/lib/services/dead-letters/set-aside'
import { cancelRun } from '@/lib/services/runs/cancel'
import type { Ordered } from '@/lib/services/runs/order'
import { listRuns } from '@/lib/services/runs/view'
import { cancelTrials } from '@/lib/services/trials/lease'
import { tryConnector, tryRequest } from '@/lib/services/trials/try'

/** A trial validates before it takes its lease, so the limit on leases does not cover that. */
const admitTrial = rateLimit('trials', 20, 2)

const answerOf = <Result extends Ordered | { run: null; request?: undefined }>(result: Result) =>
  result.request ? requestedResponse(result.request) : (result as Exclude<Result, { request: object }>)

export const runHandlers: Handlers<typeof runRoutes> = {
  tryConnector({ app, caller, params, body, request }) {
    admitTrial(caller)
    return tryConnector(app, caller, params, body, request.signal)
  },
  cancelTrial: ({ app, caller, params }) => cancelTrials(app, caller, params),
  tryRequest({ app, caller, params, body, request }) {
    admitTrial(caller)
    return tryRequest(app, caller, params.id, body, request.signal)
  },
  setAside: async ({ app, caller, params, body }) => answerOf(await setAside(app, caller, params, body)),
  resendDeadLetters: async ({ app, caller, params, body }) =>
    answerOf(await resendDeadLetters(app, caller, params, body)),
  async addTable({ app, caller, params, body }) {
    admitTrial(caller)
    return answerOf(await addTable(app, caller, params, body))
  },
  listRuns: ({ app, params }) => ({ items: listRuns(app, params) }),
  cancelRun: ({ app, caller, params: { run, ...connectorKey } }) => cancelRun(app, caller, connectorKey, run),
}
