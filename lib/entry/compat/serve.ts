import { requireOwnOrigin } from '@/lib/entry/http/authenticate'
import { withinLimits } from '@/lib/entry/http/within-limits'
import { readyApp, serving } from '@/lib/entry/server/process'
import { clusterOf } from '@/lib/services/app'
import { bearerOf } from '@/lib/services/sessions/callers'
import { namedTeam, readCredentials } from './credentials'
import { CompatError, errorResponse } from './errors'
import { findRoute } from './routes'

const CATCH_UP_MS = 250

async function answer(request: Request): Promise<Response> {
  const { settings } = serving()
  const credentials = readCredentials(request.headers.get('Authorization'))
  if (!credentials)
    throw new CompatError(401, 'Send a Patchbay token, as a bearer token or as the basic-auth password.')
  const { caller } = await bearerOf(settings, () => readyApp().sessions, credentials.token)
  const reads = request.method === 'GET' || request.method === 'HEAD'
  // A browser remembers a basic-auth password, and sends it along for any site's form.
  if (!reads && credentials.user !== undefined) requireOwnOrigin(request)

  const app = readyApp()
  const { handle, params } = findRoute(reads ? 'GET' : request.method, new URL(request.url).pathname)
  const cluster = clusterOf(app, params.cluster!)
  // The write that this call follows may have gone through another replica. Without Kafka, memory has to do.
  const tables = [cluster.registry, app.control, app.status]
  await Promise.allSettled(tables.map((table) => table.readToEnd({ timeoutMs: CATCH_UP_MS })))
  if (!reads || params.name === undefined) await app.views.prepare()

  const team = namedTeam(caller, Object.keys(settings.teams), request.headers.get('Patchbay-Team'), credentials.user)
  const connectorKey = { cluster: cluster.name, name: params.name ?? '' }
  return withinLimits(caller, reads, async (budget) =>
    handle({ app, caller, team, cluster, connectorKey, params, request, budget, startedAt: performance.now() }),
  )
}

/** Kafka Connect's REST API, over the registry's use cases. It takes tokens, and never a session. */
export async function serveConnect(request: Request): Promise<Response> {
  const response = await answer(request).catch((error: unknown) => errorResponse(error, serving().log))
  response.headers.set('Cache-Control', 'no-store')
  return response
}
