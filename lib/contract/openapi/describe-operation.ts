import { z } from 'zod'
import { selectionSchema } from '@/lib/contract/schemas/selection'
import type { ApiOperation, ApiResponse, Content, JsonSchema, Parameter } from './api-document'
import { annotate, toJsonSchema, type Components } from './json-schema'
import { problem } from '@/lib/contract/models/common'
import { COMMON_NOTES, HEADERS, WHO, type Answer, type Operation } from '@/lib/contract/route'

const STRING: JsonSchema = { type: 'string' }

const PRECONDITIONS = {
  'If-Match': 'Only while the connector is at this revision, with or without its quotes.',
  'If-None-Match': '`*`: only if the connector does not exist.',
}

const SECURITY: Partial<Record<Operation['who'], ApiOperation['security']>> = { public: [], session: [{ session: [] }] }

const PATH_EXAMPLES: Record<string, string> = { cluster: 'dev', name: 'ticks', card: 'timer-source' }

function problemsOf(
  path: string,
  { who, query, body, conditional, problems }: Operation,
): Partial<Record<number, string>> {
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
    503: 'Patchbay is starting, or Kafka or Connect did not answer. The outcome of a write is then unknown.',
    ...problems,
  }
}

const problemAnswer = (status: string, means: string): Answer => ({
  means,
  other: { 'application/problem+json': problem },
  headers: status === '401' ? ['WWW-Authenticate'] : status === '429' || status === '503' ? ['Retry-After'] : undefined,
})

function responseOf({ means, json, other, headers }: Answer, components: Components): ApiResponse {
  const types = Object.entries({ ...(json && { 'application/json': json }), ...other })
  const content: Content = Object.fromEntries(
    types.map(([type, schema]) => [type, { schema: toJsonSchema(schema, components) }]),
  )
  return {
    description: means,
    headers:
      headers && Object.fromEntries(headers.map((name) => [name, { description: HEADERS[name], schema: STRING }])),
    content: types.length > 0 ? content : undefined,
  }
}

function parametersOf(path: string, operation: Operation, components: Components): Parameter[] {
  const notes = { ...COMMON_NOTES, ...operation.notes }
  const { properties = {}, required = [] } = toJsonSchema(operation.query ?? z.object({}), components)
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name = '']): Parameter => {
    return { name, in: 'path', required: true, description: notes[name], schema: STRING, example: PATH_EXAMPLES[name] }
  })
  const inQuery = Object.entries(properties).map(([name, schema]): Parameter => ({
    name,
    in: 'query',
    required: required.includes(name),
    description: notes[name],
    schema: schema as JsonSchema,
    example: operation.example?.query?.[name],
  }))
  const inHeaders = Object.entries(operation.conditional ? PRECONDITIONS : {}).map(
    ([name, description]): Parameter => ({ name, in: 'header', required: false, description, schema: STRING }),
  )
  return [...inPath, ...inQuery, ...inHeaders]
}

function bodyOf({ body, notes, example }: Operation, components: Components): ApiOperation['requestBody'] {
  if (!body) return undefined
  const schema = toJsonSchema(body, components)
  annotate(schema, { ...COMMON_NOTES, ...notes })
  // An empty body is read as `{}`.
  return { required: !body.safeParse({}).success, content: { 'application/json': { schema, example: example?.body } } }
}

export function describeOperation(
  path: string,
  tag: string,
  operation: Operation,
  components: Components,
): ApiOperation {
  const problems = Object.entries(problemsOf(path, operation)).map(
    ([status, means = '']) => [status, problemAnswer(status, means)] as const,
  )
  const answers = [...Object.entries(operation.answers), ...problems]
  if (operation.who !== 'public') answers.push(['default', problemAnswer('default', 'Any other refusal or fault.')])
  return {
    operationId: operation.id,
    tags: [tag],
    summary: operation.summary,
    description: [operation.details, `Who may: ${WHO[operation.who]}`].filter(Boolean).join('\n\n'),
    security: SECURITY[operation.who],
    parameters: parametersOf(path, operation, components),
    requestBody: bodyOf(operation, components),
    responses: Object.fromEntries(answers.map(([status, answer]) => [status, responseOf(answer, components)])),
  }
}
