import { z } from 'zod'
import type { Notes } from './models/model'

export const HEADERS = {
  ETag: "The connector's revision in quotes, if it has one.",
  Location: 'The path of the request that waits for review.',
  'Content-Disposition': 'A name for the file.',
  'Retry-After': 'Seconds to wait.',
  'WWW-Authenticate': '`Bearer`',
}

/** Who may call a route. The use case enforces it, and lib/entry/http/check-caller.ts too where the path decides. */
export const WHO = {
  public: 'Anyone, without signing in.',
  session: "Anyone signed in, with the browser's session and no token.",
  anyone: 'Anyone signed in.',
  editor: "An engineer of the connector's team, or an admin.",
  saver: "An engineer of the connector's team, or an admin. An operator may change only `state`.",
  targetEditor: "An engineer of the connector's team, or an admin.",
  operator: "An engineer of the connector's team, an operator or an admin.",
  offsets: "For a sink, anyone signed in. For a source, its team's engineers, operators, reviewers and admins.",
  records:
    "An admin, or an engineer who may edit the connector, for topics that policy lets the team read. Nobody where the cluster's `records` is off.",
  reviewer: 'A reviewer or an admin who is not its author.',
  author: 'Its author.',
  admin: 'An admin.',
}

export interface RouteResponse {
  means: string
  json?: z.ZodType
  /** By media type, for responses that are not, or not always, JSON. */
  other?: Record<string, z.ZodType>
  headers?: readonly (keyof typeof HEADERS)[]
}

/** The one declaration of a route. Its handler's types, the OpenAPI document and both clients come from it. */
export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE'
  /** Each `{param}` stands for one segment, which is a string. */
  path: string
  summary: string
  details?: string
  who: keyof typeof WHO
  query?: z.ZodObject
  body?: z.ZodType
  /** The default is 2. */
  maxBodyMib?: number
  /** Descriptions of the parameters and the body's fields, beyond the common ones. */
  notes?: Notes
  example?: { query?: Record<string, string>; body?: object }
  /** The route honours `If-Match` and `If-None-Match`. */
  conditional?: true
  answers: Record<number, RouteResponse>
  /** What 200 holds when the body has `dryRun`, if that differs. See `dryRunOf`. */
  dryRun?: z.ZodType
  /** Errors by status, beyond those that follow from the fields above. */
  problems?: Record<number, string>
}

/** Routes by operation id. Generated clients name their methods after the ids, so an id never changes. */
export type Routes = Record<string, Route>

type ParamName<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamName<Rest> : never
export type PathParams<R extends Route> = Record<ParamName<R['path']>, string>

export const CLUSTER = '/api/v1/clusters/{cluster}'
export const CONNECTOR = `${CLUSTER}/connectors/{name}` as const

export const comment = z.string().max(2000).optional()

export const ok = <Json extends z.ZodType>(means: string, json: Json) => ({ 200: { means, json } })
export const done = (means: string) => ({ 204: { means } })
