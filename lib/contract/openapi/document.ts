import { z } from 'zod'
import { createDocument, type ZodOpenApiPathsObject } from 'zod-openapi'
import { MODELS, type Notes } from '@/lib/contract/models/model'
import { TAGS } from '@/lib/contract/routes'
import { configSchema } from '@/lib/domain/connector/config'
import type { ApiDocument, JsonSchema } from './api-document'
import { describeOperation, notesOf } from './describe-operation'

const DESCRIPTION = [
  'Send `Authorization: Bearer TOKEN`, or use the session of a browser. Errors are RFC 9457 problem documents. Secrets read as `[hidden]`, and times are ISO 8601.',
  "Clients of Kafka Connect's own REST API take `/connect/{cluster}` as their URL. Connect's documentation describes those routes.",
].join('\n\n')

/** Completes a converted schema, and drops what would only burden a generated client. */
function tidy(source: z.core.$ZodType, json: JsonSchema, io: 'input' | 'output'): void {
  // A custom schema has no JSON Schema of its own.
  if (source === configSchema) Object.assign(json, { type: 'object', additionalProperties: { type: 'string' } })
  if (io === 'output' && source instanceof z.ZodObject) {
    // A generated client has to survive a new field, and an older server that lacks a field with a default.
    if (json.additionalProperties === false) delete json.additionalProperties
    json.required &&= json.required.filter((key) => !(source.shape[key] instanceof z.ZodDefault))
  }
  if (json.maximum === Number.MAX_SAFE_INTEGER) delete json.maximum
  if (json.minimum === Number.MIN_SAFE_INTEGER) delete json.minimum
  if (json.format) delete json.pattern
  delete json.propertyNames
}

function describeFields({ properties = {} }: JsonSchema, notes: Notes): void {
  for (const [key, property] of Object.entries(properties)) {
    if (notes[key] && typeof property === 'object') properties[key] = { ...property, description: notes[key] }
  }
}

function build(): ApiDocument {
  const paths: ZodOpenApiPathsObject = {}
  for (const { name, routes } of TAGS) {
    for (const [id, route] of Object.entries(routes))
      paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: describeOperation(id, name, route) }
  }
  const bearer = {
    type: 'http',
    scheme: 'bearer',
    description: 'A service token, or one from `patchbay login`.',
  } as const
  const session = {
    type: 'apiKey',
    in: 'cookie',
    name: 'authjs.session-token',
    description: "A browser's session. Over HTTPS, the cookie's name starts with `__Secure-`.",
  } as const
  const schemas = Object.fromEntries([...MODELS].map(([id, { schema }]) => [id, schema]))
  const document = createDocument(
    {
      openapi: '3.1.0',
      info: { title: 'Patchbay', version: '1', description: DESCRIPTION },
      security: [{ bearer: [] }],
      tags: TAGS.map(({ name, description }) => ({ name, description })),
      paths,
      components: { schemas, securitySchemes: { bearer, session } },
    },
    { override: ({ zodSchema, jsonSchema, io }) => tidy(zodSchema, jsonSchema, io) },
  ) as unknown as ApiDocument

  for (const [id, { description, notes }] of MODELS)
    describeFields(Object.assign(document.components.schemas[id]!, { description }), notes)
  for (const route of TAGS.flatMap(({ routes }) => Object.values(routes))) {
    const body = document.paths[route.path]![route.method.toLowerCase()]!.requestBody?.content['application/json']
    if (body) describeFields(body.schema, notesOf(route))
  }
  return document
}

let built: ApiDocument | undefined

export const apiDocument = (url: string): ApiDocument => ({ ...(built ??= build()), servers: [{ url }] })
