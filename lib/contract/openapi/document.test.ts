import { Validator } from '@seriousme/openapi-schema-validator'
import { Ajv2020 } from 'ajv/dist/2020.js'
import { expect, test } from 'vitest'
import { TAGS } from '@/lib/contract/routes'
import { apiDocument } from './document'

const document = JSON.parse(JSON.stringify(apiDocument('http://127.0.0.1:3000')))
const operations = TAGS.flatMap((tag) => Object.entries(tag.routes))

test('the document is valid OpenAPI 3.1', async () => {
  const validator = new Validator()
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true })
  expect(validator.version).toBe('3.1')
})

test('no two operations share an id, or a method and a path', () => {
  expect(new Set(operations.map(([id]) => id)).size).toBe(operations.length)
  expect(new Set(operations.map(([, { method, path }]) => method + path)).size).toBe(operations.length)
})

test('no schema is left empty, as one that zod cannot convert would be', () => {
  expect(JSON.stringify(document).match(/"(?!additionalProperties)[a-z]\w*":\{("description":"[^"]*")?\}/g)).toBeNull()
  expect(document.components.schemas.Config).toMatchObject({ type: 'object', additionalProperties: { type: 'string' } })
})

test("every example passes the route's parser and the document's schema", () => {
  const ajv = new Ajv2020({ strict: false, validateFormats: false })
  for (const [route, { method, path, body, query, example }] of operations) {
    if (example?.query) expect.soft(query.safeParse(example.query).error, route).toBeUndefined()
    if (!body) continue
    const { schema } = document.paths[path][method.toLowerCase()].requestBody.content['application/json']
    expect.soft(body.safeParse(example?.body ?? {}).error, route).toBeUndefined()
    expect.soft(ajv.validate({ ...schema, components: document.components }, example?.body ?? {}), route).toBe(true)
  }
})
