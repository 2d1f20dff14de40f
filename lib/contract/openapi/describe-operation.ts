import { z } from 'zod'
import type { ZodOpenApiOperationObject, ZodOpenApiResponseObject } from 'zod-openapi'
import { problem } from '@/lib/contract/models/common'
import { text, type Notes } from '@/lib/contract/models/model'
import { HEADERS, WHO, type Route, type RouteResponse } from '@/lib/contract/route'
import { selectionSchema } from '@/lib/contract/schemas/selection'

const COMMON_NOTES: Notes = {
  cluster: 'A Connect cluster, as the settings name it.',
  name: "The connector's name.",
  comment: 'Why. History keeps it.',
  dryRun: 'Says what would happen, and changes nothing.',
  connectors: "A list of connectors, or the registry's filters for all that match.",
  cursor: 'The `next` of the page before.',
  'If-Match': 'Only while the connector is at this revision, with or without its quotes.',
  'If-None-Match': '`*`: only if the connector does not exist.',
}

export const notesOf = (route: Route): Notes => ({ ...COMMON_NOTES, ...route.notes })

const SECURITY: Partial<Record<Route['who'], Record<string, never[]>[]>> = { public: [], session: [{ session: [] }] }

const PATH_EXAMPLES = { cluster: 'dev', name: 'ticks', card: 'timer-source' }

function problemsOf({ path, who, query, body, conditional, problems }: Route): Partial<Record<number, string>> {
  const selects = body instanceof z.ZodObject && body.shape.connectors === selectionSchema
  const unreadable = {
    ...(query && { 400: 'A query parameter is wrong.' }),
    ...(body && { 400: 'The body is not JSON.', 413: 'The body is past a limit.', 422: 'A field is not valid.' }),
  }
  if (who === 'public') return { ...unreadable, ...problems }
  return {
    ...unreadable,
    401: 'No valid session or token.',
    ...(who !== 'anyone' && { 403: "The caller's role does not allow it." }),
    ...(path.includes('{') && { 404: 'What the path names does not exist.' }),
    ...(selects && { 404: 'No connector matches.' }),
    ...(conditional && { 412: 'The connector is not at the revision that the caller named.' }),
    429: 'The caller has asked too often, or too many requests are under way.',
    503: 'Patchbay is starting, or Kafka or Connect did not answer. The outcome of a write is then unknown, unless `reason` is given.',
    ...problems,
  }
}

const problemAnswer = (status: string, means: string): RouteResponse => ({
  means,
  other: { 'application/problem+json': problem },
  headers: status === '401' ? ['WWW-Authenticate'] : status === '429' || status === '503' ? ['Retry-After'] : undefined,
})

function responseOf({ means, json, other, headers }: RouteResponse, dryRun?: z.ZodType): ZodOpenApiResponseObject {
  const either = json && dryRun && json !== dryRun ? z.union([json, dryRun]) : json
  const types = Object.entries({ ...(either && { 'application/json': either }), ...other })
  return {
    description: means,
    headers:
      headers &&
      Object.fromEntries(headers.map((name) => [name, { description: HEADERS[name], schema: { type: 'string' } }])),
    content: types.length > 0 ? Object.fromEntries(types.map(([type, schema]) => [type, { schema }])) : undefined,
  }
}

export function describeOperation(operationId: string, tag: string, route: Route): ZodOpenApiOperationObject {
  const { path, who, query, body, conditional, example } = route
  const notes = notesOf(route)
  const parameters = (fields: [string, z.ZodType][], examples: Notes = {}): z.ZodObject =>
    z.object(
      Object.fromEntries(
        fields.map(([name, field]) => [
          name,
          field.meta({ param: { description: notes[name], example: examples[name] } }),
        ]),
      ),
    )
  const problems = Object.entries({
    ...problemsOf(route),
    ...(who !== 'public' && { default: 'Any other refusal or fault.' }),
  })
  return {
    operationId,
    tags: [tag],
    summary: route.summary,
    description: [route.details, `Who may: ${WHO[who]}`].filter(Boolean).join('\n\n'),
    security: SECURITY[who],
    requestParams: {
      path: parameters(
        [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name!, text]),
        PATH_EXAMPLES,
      ),
      query: parameters(Object.entries(query?.shape ?? {}), example?.query),
      header: parameters(conditional ? ['If-Match', 'If-None-Match'].map((name) => [name, text.optional()]) : []),
    },
    requestBody: body && {
      // An empty body is read as `{}`.
      required: !body.safeParse({}).success,
      content: { 'application/json': { schema: body, example: example?.body } },
    },
    responses: Object.fromEntries([
      ...Object.entries(route.answers).map(([status, answer]) => [
        status,
        responseOf(answer, status === '200' ? route.dryRun : undefined),
      ]),
      ...problems.map(([status, means = '']) => [status, responseOf(problemAnswer(status, means))]),
    ]),
  }
}
