import type { z } from 'zod'
import type { PathParams, Route } from './route'

/** What the CLI's and the browser's clients share: a route's declaration turned into a request and a typed response. */

type Part<Key extends string, Value> = object extends Value ? { [K in Key]?: Value } : { [K in Key]: Value }

export type UrlInput<R extends Route> = Part<'params', PathParams<R>> &
  (R extends { query: infer Query } ? Part<'query', z.input<Query>> : { query?: never })

export type RouteInput<R extends Route> = UrlInput<R> &
  (R extends { body: infer Body } ? Part<'body', z.input<Body>> : { body?: never }) &
  (R extends { conditional: true } ? { ifMatch?: string | null; ifNoneMatch?: '*' } : unknown)

/** One of the route's successful responses, told apart by `status`. */
export type RouteOutput<R extends Route> = {
  [Status in keyof R['answers']]: {
    status: `${Status & (string | number)}` extends `${infer Code extends number}` ? Code : never
    data: R['answers'][Status] extends { json: infer Json } ? z.output<Json> : undefined
  }
}[keyof R['answers']]

export type RouteData<R extends Route> = RouteOutput<R>['data']

interface AnyInput {
  params?: Record<string, string>
  query?: Record<string, unknown>
  body?: unknown
  ifMatch?: string | null
  ifNoneMatch?: '*'
}

/** The path with its query. A parameter that is null or undefined is left out. */
export function urlOf<R extends Route>({ path }: R, input: UrlInput<R>): string {
  const { params = {}, query = {} } = input as AnyInput
  const given = Object.entries(query).flatMap(([key, value]) => (value == null ? [] : [[key, String(value)]]))
  const filled = path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(params[name]!))
  return given.length > 0 ? `${filled}?${new URLSearchParams(given)}` : filled
}

export interface RouteRequest {
  url: string
  method: string
  headers: Record<string, string>
  body?: string
}

export function requestOf<R extends Route>(route: R, input: RouteInput<R>): RouteRequest {
  const { body, ifMatch, ifNoneMatch } = input as AnyInput
  const headers = {
    ...(body !== undefined && { 'Content-Type': 'application/json' }),
    ...(ifMatch && { 'If-Match': `"${ifMatch}"` }),
    ...(ifNoneMatch && { 'If-None-Match': ifNoneMatch }),
  }
  return { url: urlOf(route, input), method: route.method, headers, body: JSON.stringify(body) }
}

/** Returns undefined if the route declares no such status, or if the JSON does not fit its schema. */
export function parseOutput<R extends Route>(route: R, status: number, json: unknown): RouteOutput<R> | undefined {
  const answer = route.answers[status]
  const parsed = answer?.json?.safeParse(json)
  if (!answer || parsed?.success === false) return undefined
  return { status, data: parsed?.data } as RouteOutput<R>
}

export type DryRunOf<R extends Route & { dryRun: z.ZodType }> = Omit<R, 'answers'> & {
  answers: { 200: { means: string; json: R['dryRun'] } }
}

/** The route as it answers a body that has `dryRun: true`. */
export const dryRunOf = <R extends Route & { dryRun: z.ZodType }>(route: R): DryRunOf<R> => ({
  ...route,
  answers: { 200: { means: 'What would happen.', json: route.dryRun } },
})
