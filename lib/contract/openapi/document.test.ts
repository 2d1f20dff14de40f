import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Validator } from '@seriousme/openapi-schema-validator'
import { Ajv2020 } from 'ajv/dist/2020.js'
import { expect, test } from 'vitest'
import { probes } from '@/lib/entry/server/probes'
import { apiDocument, TAGS } from './document'

const document = JSON.parse(JSON.stringify(apiDocument('http://127.0.0.1:3000')))
const operations = TAGS.flatMap((tag) => Object.entries(tag.operations))

const folder = join(import.meta.dirname, '../../../app/api/v1')
const handlers = new Map(
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('route.ts'))
    .flatMap((file) => {
      const path = `/api/v1/${dirname(file).replaceAll('[', '{').replaceAll(']', '}')}`
      const exported = readFileSync(join(folder, file), 'utf8').split(/^export (?:const|(?:async )?function) /m)
      return exported.slice(1).map((source) => [`${/^\w+/.exec(source)[0]} ${path}`, source])
    }),
)

test('every route has its operation in lib/openapi/tags, and every operation its route', () => {
  const routes = [...handlers.keys(), ...Object.keys(probes).map((path) => `GET ${path}`)]
  expect(operations.map(([route]) => route).sort()).toEqual(routes.sort())
})

test('an operation has a body, a query and preconditions exactly if its route reads them', () => {
  for (const [route, { body, query, conditional }] of operations) {
    const reads = ['readBody', 'readQuery', 'readPrecondition'].map((call) => !!handlers.get(route)?.includes(call))
    expect.soft([body, query, conditional].map(Boolean), route).toEqual(reads)
  }
})

test('the document is valid OpenAPI 3.1', async () => {
  const validator = new Validator()
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true })
  expect(validator.version).toBe('3.1')
})

test('no two operations share an id', () => {
  expect(new Set(operations.map(([, { id }]) => id)).size).toBe(operations.length)
})

test('no schema is left empty, as one that zod cannot convert would be', () => {
  expect(JSON.stringify(document).match(/"(?!additionalProperties)[a-z]\w*":\{("description":"[^"]*")?\}/g)).toBeNull()
  expect(document.components.schemas.Config).toMatchObject({ type: 'object', additionalProperties: { type: 'string' } })
})

test("every example passes the route's parser and the document's schema", () => {
  const ajv = new Ajv2020({ strict: false, validateFormats: false })
  for (const [route, { body, query, example }] of operations) {
    if (example?.query) expect.soft(query.safeParse(example.query).error, route).toBeUndefined()
    if (!body) continue
    const [method, path] = route.split(' ')
    const { schema } = document.paths[path][method.toLowerCase()].requestBody.content['application/json']
    expect.soft(body.safeParse(example?.body ?? {}).error, route).toBeUndefined()
    expect.soft(ajv.validate({ ...schema, components: document.components }, example?.body ?? {}), route).toBe(true)
  }
})
