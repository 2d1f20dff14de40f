import { Problem } from '@/lib/base/problem'
import type { Route } from '@/lib/contract/route'
import { TAGS } from '@/lib/contract/routes'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import { readyApp, serving } from '@/lib/entry/server/process'
import { authenticate } from './authenticate'
import { checkCaller } from './check-caller'
import { HANDLERS } from './handlers'
import type { MemoryBudget } from './memory-budget'
import { problemResponse } from './problem-response'
import { readBody, readPrecondition, readQuery } from './read-request'
import { jsonResponse } from './responses'
import { withinLimits } from './within-limits'

const ENDPOINTS = TAGS.flatMap(({ routes }) => Object.entries(routes)).map(([id, route]) => ({
  route,
  pattern: new RegExp(`^${route.path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
  // `Handlers` has checked each handler against its own route.
  handle: HANDLERS[id] as (input: object) => unknown,
}))

/** Answers a method that the path does not have, and OPTIONS. */
function otherMethod(method: string, methods: Route['method'][]): Response {
  if (method !== 'OPTIONS') return new Response(null, { status: 405 })
  const allowed = [...methods, ...(methods.includes('GET') ? ['HEAD'] : []), 'OPTIONS']
  return new Response(null, { status: 204, headers: { Allow: allowed.sort().join(', ') } })
}

function responseOf(output: unknown): Response {
  if (output instanceof Response) return output
  return output === undefined ? new Response(null, { status: 204 }) : jsonResponse(output as object)
}

async function answer(request: Request): Promise<Response> {
  const { pathname } = new URL(request.url)
  const atPath = ENDPOINTS.filter(({ pattern }) => pattern.test(pathname))
  if (atPath.length === 0) {
    await authenticate(request)
    throw new Problem('not-found', `The API has no route ${pathname}.`)
  }
  const method = request.method === 'HEAD' ? 'GET' : request.method
  const endpoint = atPath.find(({ route }) => route.method === method)
  if (!endpoint)
    return otherMethod(
      method,
      atPath.map(({ route }) => route.method),
    )

  const { route, pattern, handle } = endpoint
  // Next has refused a path that cannot be decoded.
  const segments = Object.entries(pattern.exec(pathname)!.groups ?? {})
  const params = Object.fromEntries(segments.map(([name, segment]) => [name, decodeURIComponent(segment)]))
  const signedIn = route.who === 'public' ? undefined : { ...(await authenticate(request)), app: readyApp() }
  if (signedIn) await checkCaller(signedIn.app, signedIn, route.who, params)

  async function respond(budget: MemoryBudget): Promise<Response> {
    // Reading one connector needs no list, and so does not wait for one that is being worked out.
    if (method !== 'GET' || params.name === undefined) await signedIn?.app.views.prepare()
    const output = await handle({
      ...signedIn,
      request,
      budget,
      params,
      query: route.query && readQuery(request, route.query),
      body: route.body && (await readBody(request, route.body, budget, route.maxBodyMib)),
      precondition: route.conditional && readPrecondition(request),
    })
    return responseOf(output)
  }
  // The stream of changes stays open, and holds next to nothing.
  const isRead = method === 'GET' && route !== connectorRoutes.streamChanges
  return withinLimits(signedIn?.caller, isRead, respond)
}

/** Serves the routes of lib/contract/routes: it checks the caller, parses the request, and calls the handler. */
export async function serveApi(request: Request): Promise<Response> {
  const response = await answer(request).catch((error: unknown) => problemResponse(error, serving().log))
  if (!response.headers.has('Cache-Control')) response.headers.set('Cache-Control', 'no-store')
  return response
}
