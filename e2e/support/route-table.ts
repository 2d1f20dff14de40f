import { ACCOUNT_NAMES, type Account } from '@/lib/entry/demo/accounts'

/** What the calls act on. `name` is a connector of team payments, and `id` an open request of `engineer`. */
export interface World {
  name: string
  config: Record<string, string>
  revision: string
  reference: string
  id: string
  requestRevision: string
}

export interface RouteAccess {
  /** Who may. Everyone else must be refused. `public` needs no sign-in. */
  may: readonly Account[] | 'public'
  body?: (world: World) => unknown
  query?: (world: World) => Record<string, string>
  /** It answers 200 with a refusal for each item. */
  perItem?: true
  /** The body says what is acted on or how, so it has to be read before the caller can be refused. */
  bodyDecides?: true
  /** An error that someone who may can get, besides 404, 409 and 412. */
  alsoAnswers?: number
  /** Its dry run has an answer of another shape, which is asked for too. */
  dryRuns?: true
}

const SIGNED_IN = ACCOUNT_NAMES
const EDITORS = ['engineer', 'admin'] as const
const OPERATORS = [...EDITORS, 'operator'] as const
const REVIEWERS = ['reviewer', 'admin'] as const
const ADMIN = ['admin'] as const

const CLUSTER = '/api/v1/clusters/[cluster]'
const CONNECTOR = `${CLUSTER}/connectors/[name]`
const CONNECT = '/connect/[cluster]'
const IN_CONNECT = `${CONNECT}/connectors/[name]`
const edited = ({ config }: World) => ({ config: { ...config, 'camel.source.endpoint.period': '7000' } })
const selected = ({ name }: World) => ({ connectors: [{ cluster: 'dev', name }] })

/** Every route against every role. Allowed calls are made in this order, so those that take something away come last. */
export const ROUTES: Record<string, RouteAccess> = {
  'GET /healthz': { may: 'public' },
  'GET /readyz': { may: 'public' },
  'GET /metrics': { may: 'public' },
  'GET /api/v1/openapi.json': { may: 'public' },
  'GET /sign-in/start': { may: 'public' },
  'POST /sign-out': { may: 'public' },
  'GET /api/auth/[...nextauth]': { may: 'public' },
  'POST /api/auth/[...nextauth]': { may: 'public' },
  ...Object.fromEntries(
    ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'].map((method) => [`${method} /api/[...path]`, { may: SIGNED_IN }]),
  ),

  'GET /api/v1/me': { may: SIGNED_IN },
  'POST /api/v1/login/token': { may: 'public' },
  // Only a browser's session may, and these calls carry tokens.
  'POST /api/v1/login/code': { may: [], body: () => ({ challenge: 'c'.repeat(43) }) },
  'POST /api/v1/logout': { may: SIGNED_IN },
  'GET /api/v1/sessions': { may: ['admin'] },
  'POST /api/v1/sessions/end': { may: ['admin'], body: () => ({ id: 'user:nobody' }) },

  'GET /api/v1/events': { may: SIGNED_IN },
  'GET /api/v1/clusters': { may: SIGNED_IN },
  'GET /api/v1/connectors': { may: SIGNED_IN },
  'POST /api/v1/export': { may: SIGNED_IN, body: selected },
  'GET /api/v1/history': { may: SIGNED_IN },
  'GET /api/v1/history/export': { may: SIGNED_IN },
  'GET /api/v1/requests': { may: SIGNED_IN },
  'GET /api/v1/requests/[id]': { may: SIGNED_IN },
  'GET /api/v1/secrets/references': { may: SIGNED_IN },
  'GET /api/v1/kafka-clusters': { may: SIGNED_IN },
  [`GET ${CLUSTER}/teams`]: { may: SIGNED_IN },
  [`GET ${CLUSTER}/flow`]: { may: SIGNED_IN, query: () => ({ team: 'payments' }) },
  [`GET ${CLUSTER}/cards/[card]`]: { may: SIGNED_IN },
  [`GET ${CLUSTER}/cards`]: { may: SIGNED_IN },
  [`POST ${CLUSTER}/card`]: { may: SIGNED_IN, body: edited },
  [`GET ${CLUSTER}/plugins`]: { may: SIGNED_IN },
  [`GET ${CLUSTER}/plugins/[plugin]`]: { may: SIGNED_IN },
  [`GET ${CLUSTER}/topics`]: { may: SIGNED_IN },
  [`GET ${CLUSTER}/connectors`]: { may: SIGNED_IN },
  [`GET ${CONNECTOR}`]: { may: SIGNED_IN },
  [`GET ${CONNECTOR}/revisions`]: { may: SIGNED_IN },
  [`GET ${CONNECTOR}/outside-write`]: { may: SIGNED_IN },
  [`GET ${CONNECTOR}/lag`]: { may: SIGNED_IN },
  [`GET ${CONNECTOR}/dead-letters`]: { may: SIGNED_IN },
  [`GET ${CONNECTOR}/dead-letters/stopping`]: { may: SIGNED_IN },
  [`GET ${CONNECTOR}/dead-letters/download`]: { may: EDITORS },
  [`POST ${CONNECTOR}/dead-letters/mark`]: { may: OPERATORS, body: () => ({ ids: ['0-0'] }) },
  [`POST ${CONNECTOR}/dead-letters/resend`]: { may: EDITORS, body: () => ({}) },
  [`POST ${CONNECTOR}/set-aside`]: { may: EDITORS, body: () => ({}) },
  [`POST ${CONNECTOR}/tables`]: { may: EDITORS, body: () => ({ table: 'public.orders' }) },
  [`POST ${CONNECTOR}/trial`]: {
    may: EDITORS,
    body: ({ config }) => ({ config, records: [{ value: 'A source takes none.' }] }),
    alsoAnswers: 422,
  },
  [`DELETE ${CONNECTOR}/trial`]: { may: SIGNED_IN },
  [`GET ${CONNECTOR}/runs`]: { may: SIGNED_IN },
  [`DELETE ${CONNECTOR}/runs/[run]`]: { may: OPERATORS },
  'POST /api/v1/requests/[id]/trial': { may: REVIEWERS, body: () => ({ revision: 'unread' }) },
  [`GET ${CONNECTOR}/traffic`]: { may: SIGNED_IN },
  [`GET ${CONNECTOR}/diff`]: { may: SIGNED_IN, query: ({ revision }) => ({ from: revision, to: revision }) },

  ...Object.fromEntries(
    ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'].map((method) => [
      `${method} /connect/[[...path]]`,
      { may: SIGNED_IN, alsoAnswers: 405 },
    ]),
  ),
  ...Object.fromEntries(
    [
      ...['', '/health', '/connectors', '/connector-plugins', '/connector-plugins/[plugin]/config'].map(
        (path) => `GET ${CONNECT}${path}`,
      ),
      ...['', '/config', '/status', '/tasks', '/tasks/[task]/status', '/topics'].map(
        (path) => `GET ${IN_CONNECT}${path}`,
      ),
    ].map((route) => [route, { may: SIGNED_IN }]),
  ),
  [`PUT ${CONNECT}/connector-plugins/[plugin]/config/validate`]: {
    may: EDITORS,
    body: ({ name, config }) => ({ ...config, name }),
  },
  [`POST ${CONNECT}/connectors`]: { may: EDITORS, body: ({ name, config }) => ({ name, config }) },
  [`PUT ${IN_CONNECT}/config`]: { may: EDITORS, body: ({ config }) => config },
  [`PATCH ${IN_CONNECT}/config`]: { may: EDITORS, body: () => ({ absent: null }) },
  [`GET ${IN_CONNECT}/offsets`]: { may: [...OPERATORS, 'reviewer'] },
  [`PATCH ${IN_CONNECT}/offsets`]: { may: EDITORS, body: () => ({ offsets: [{ partition: { a: 1 }, offset: null }] }) },
  [`DELETE ${IN_CONNECT}/offsets`]: { may: EDITORS },
  [`PUT ${IN_CONNECT}/topics/reset`]: { may: OPERATORS },
  [`POST ${IN_CONNECT}/tasks/[task]/restart`]: { may: OPERATORS },
  [`POST ${IN_CONNECT}/restart`]: { may: OPERATORS },
  [`PUT ${IN_CONNECT}/pause`]: { may: OPERATORS },
  [`PUT ${IN_CONNECT}/resume`]: { may: OPERATORS },
  [`PUT ${IN_CONNECT}/stop`]: { may: OPERATORS },

  [`POST ${CONNECTOR}/validate`]: { may: EDITORS, body: edited },
  [`POST ${CLUSTER}/formats`]: { may: EDITORS, bodyDecides: true, body: () => ({ team: 'payments' }) },
  [`PUT ${CONNECTOR}`]: { may: EDITORS, body: edited, bodyDecides: true },
  [`POST ${CLUSTER}/batch`]: {
    may: EDITORS,
    perItem: true,
    bodyDecides: true,
    body: ({ name, config }) => ({ connectors: [{ name, config }] }),
  },
  [`POST ${CONNECTOR}/rollback`]: { may: EDITORS, dryRuns: true, body: ({ revision }) => ({ revision }) },
  [`POST ${CONNECTOR}/promote`]: { may: EDITORS, bodyDecides: true, dryRuns: true, body: () => ({ to: 'prod' }) },
  [`POST ${CONNECTOR}/request-deletion`]: { may: EDITORS },
  [`GET ${CONNECTOR}/records`]: { may: EDITORS },
  [`GET ${CONNECTOR}/traces`]: { may: EDITORS },
  [`GET ${CONNECTOR}/offsets`]: { may: [...OPERATORS, 'reviewer'] },
  [`GET ${CONNECTOR}/offsets/earlier/[event]`]: { may: SIGNED_IN },
  [`POST ${CONNECTOR}/offsets`]: { may: EDITORS, body: () => ({ version: 'unread', reset: true }) },
  'POST /api/v1/actions': {
    may: OPERATORS,
    perItem: true,
    bodyDecides: true,
    body: (world) => ({ ...selected(world), action: 'stop' }),
  },
  [`POST ${CONNECTOR}/restart`]: { may: OPERATORS },
  'POST /api/v1/secrets/restart': { may: OPERATORS, bodyDecides: true, body: ({ reference }) => ({ reference }) },
  [`POST ${CONNECTOR}/drift/restore`]: { may: EDITORS, body: () => ({}) },
  [`POST ${CONNECTOR}/drift/accept`]: { may: EDITORS, body: () => ({}) },
  [`PUT ${CONNECTOR}/quiet`]: { may: OPERATORS, body: () => ({ mayBeSilent: true }) },
  [`PUT ${CONNECTOR}/auto-restart`]: { may: OPERATORS, body: () => ({ enabled: false }) },
  [`PUT ${CONNECTOR}/state`]: { may: OPERATORS, body: () => ({ state: 'paused' }) },

  'POST /api/v1/requests/[id]/reject': {
    may: REVIEWERS,
    body: ({ requestRevision }) => ({ revision: requestRevision, comment: 'No' }),
  },
  'POST /api/v1/requests/[id]/approve': {
    may: REVIEWERS,
    body: ({ requestRevision }) => ({ revision: requestRevision }),
  },
  'POST /api/v1/requests/[id]/withdraw': { may: ['engineer'] },

  'GET /api/v1/incidents': { may: SIGNED_IN },
  'GET /api/v1/doctor': { may: ADMIN },
  'GET /api/v1/deleted': { may: ADMIN },
  'GET /api/v1/secrets/keys': { may: ADMIN },
  'POST /api/v1/secrets/reseal': { may: ADMIN },
  [`POST ${CLUSTER}/accept`]: { may: ADMIN },
  [`POST ${CLUSTER}/adopt`]: {
    may: ADMIN,
    body: () => ({ rules: [{ pattern: 'none-*', team: 'payments' }], dryRun: true }),
  },
  [`POST ${CONNECTOR}/settle`]: { may: ADMIN, body: () => ({ action: 'drop' }) },
  [`POST ${CONNECTOR}/discard`]: { may: ADMIN },
  [`DELETE ${IN_CONNECT}`]: { may: EDITORS, alsoAnswers: 422 },
  [`POST ${CLUSTER}/deleted/[name]/restore`]: { may: ADMIN },
  'POST /api/v1/reassign': { may: ADMIN, body: (world) => ({ ...selected(world), team: 'growth' }) },
  [`DELETE ${CONNECTOR}`]: { may: ADMIN },
  'POST /api/v1/release': { may: ADMIN, body: selected },
}

/** Every other page sends a visitor who is not signed in to the first of these. */
export const PUBLIC_PAGES = ['/sign-in', '/']
