import { Ajv2020 } from 'ajv/dist/2020.js'
import type { ApiDocument } from '@/lib/contract/openapi/api-document'
import { apiDocument } from '@/lib/contract/openapi/document'

/** The published objects are open, for clients' sake. Closed, they also catch a field that nobody has documented. */
const closed = (_key: string, node) =>
  node?.type === 'object' && node.properties ? { additionalProperties: false, ...node } : node

const document: ApiDocument = JSON.parse(JSON.stringify(apiDocument('')).replaceAll('"#/', '"api#/'), closed)
const ajv = new Ajv2020({ strict: false, validateFormats: false, inlineRefs: false })
ajv.addSchema({ components: document.components }, 'api')

function operationOf(route: string) {
  const [method, path] = route.replaceAll('[', '{').replaceAll(']', '}').split(' ')
  return document.paths[path]?.[method.toLowerCase()]
}

export const isDocumented = (route: string) => operationOf(route) !== undefined

/** How a real answer departs from the OpenAPI document. `route` is a key of the route table. */
export function departures(route: string, { status, headers }: Response, text: string): string[] {
  const operation = operationOf(route)
  if (!operation) return []
  const answer = operation.responses[status]
  if (!answer) return [`${status} is not documented: ${text}`]
  const unnamed = ['ETag', 'Location', 'Retry-After'].filter((name) => headers.has(name) && !answer.headers?.[name])
  if (unnamed.length > 0) return unnamed.map((name) => `${status} has an undocumented ${name}`)
  if (!answer.content) return text ? [`${status} has an undocumented body`] : []

  const type = headers.get('content-type')?.split(';')[0]
  if (!answer.content[type]) return [`${status} is not documented as ${type}`]
  const fits = ajv.compile(answer.content[type].schema)
  if (fits(type.endsWith('json') ? JSON.parse(text) : text)) return []
  return fits.errors.map(({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`)
}
