import fc from 'fast-check'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import type { Json } from '@/e2e/support/http'
import { departures } from '@/e2e/support/openapi'
import { apiDocument } from '@/lib/contract/openapi/document'

/** Calls every operation of the OpenAPI document with values that mostly fit its schemas, and sometimes do not. */

const RUN = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 10) }
const AWKWARD = [
  '',
  ' ',
  '\0',
  '\n',
  '%',
  '..',
  '*',
  '(',
  '${',
  '-1',
  '1e999',
  '[hidden]',
  '__proto__',
  'é😀',
  '\ud800',
]
const NUMBERS = [0, 1, -1, 1.5, 2 ** 31, 2 ** 53, 1e308]
const ANY = fc.constantFrom<unknown>(null, true, [], {}, [[]], [null], 'x'.repeat(70_000), ...AWKWARD, ...NUMBERS)

const document: Json = apiDocument('')
const mostly = <Usual>(usual: fc.Arbitrary<Usual>, rare: fc.Arbitrary<unknown>) =>
  fc.oneof({ arbitrary: usual, weight: 9 }, { arbitrary: rare, weight: 1 })

/** `known` has real values by a member's name, so that calls get past the first look-up. */
function valuesOf(schema: Json, name: string, known: Record<string, string[]>): fc.Arbitrary<unknown> {
  const of = (inner: Json, innerName = name) => mostly(valuesOf(inner ?? {}, innerName, known), ANY)
  const awkward = fc.constantFrom(...AWKWARD)
  // Always a timer, so that no value can be taken for an address.
  if (name === 'config')
    return fc
      .dictionary(fc.constantFrom('transforms', 'tasks.max', 'topics', 'name', 'a.password', ...AWKWARD), awkward, {
        maxKeys: 2,
      })
      .map((extra) => timerConfig('payments.fuzz', extra))
  if (schema.$ref) return valuesOf(document.components.schemas[schema.$ref.split('/').at(-1)], name, known)
  if (schema.enum ?? 'const' in schema) return fc.constantFrom(...(schema.enum ?? [schema.const]))
  const options = schema.anyOf ?? schema.oneOf
  if (options) return fc.oneof(...options.map((option: Json) => valuesOf(option, name, known)))
  switch ([schema.type].flat()[0]) {
    case 'object': {
      if (!schema.properties) return fc.dictionary(awkward, of(schema.additionalProperties), { maxKeys: 2 })
      const members = Object.entries(schema.properties).map(([key, inner]) => [key, of(inner, key)])
      return fc.record(Object.fromEntries(members), { requiredKeys: schema.required ?? [] })
    }
    case 'array':
      return fc.array(of(schema.items), { maxLength: 3 })
    case 'boolean':
      return fc.boolean()
    case 'integer':
    case 'number':
      return fc.constantFrom(...NUMBERS)
    default:
      return known[name] ? mostly(fc.constantFrom(...known[name]), awkward) : awkward
  }
}

function callsOf(path: string, operation: Json, known: Record<string, string[]>) {
  const parametersIn = (place: string) => {
    const own = (operation.parameters ?? []).filter((each: Json) => each.in === place)
    return fc.record(
      Object.fromEntries(own.map(({ name, schema }: Json) => [name, valuesOf(schema, name, known)])),
      place === 'path' ? {} : { requiredKeys: [] },
    )
  }
  const body = operation.requestBody?.content['application/json']?.schema
  // A lone surrogate has no encoding, and dots would lead to another path.
  const segment = (value: unknown) => encodeURIComponent(String(value).replace(/^(\.*|\ud800)$/, '-'))
  return fc
    .tuple(
      parametersIn('path'),
      parametersIn('query'),
      body ? mostly(valuesOf(body, '', known), ANY) : fc.constant(undefined),
    )
    .map(([params, query, sent]) => ({
      url: `${path.replace(/\{(\w+)\}/g, (_, name) => segment(params[name]))}?${new URLSearchParams(query as Json)}`,
      body: sent === undefined ? undefined : JSON.stringify(sent),
    }))
}

test('every answer to odd input is documented, is no 500, and is short', async ({ deploy }) => {
  const patchbay = await deploy({ settings: (s) => (s.clusters.dev.records = true) })
  const [admin, faults] = [patchbay.api('admin'), [] as string[]]
  const operations = Object.entries<Json>(document.paths).flatMap(([path, methods]) =>
    path.endsWith('/events')
      ? []
      : Object.entries<Json>(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), operation })),
  )
  let [name, turn] = [unique('fuzz'), 0]
  for (const { path, method, operation } of operations) {
    const managed = ['synced', 'pending'].includes((await admin.get(name)).body.sync)
    if (!managed)
      await admin.put((name = unique('fuzz')), {
        config: timerConfig('payments.fuzz'),
        team: 'payments',
        state: 'stopped',
      })
    const { revision } = (await admin.get(name)).body
    const known = {
      ...{ cluster: ['dev'], name: [name], names: [name], team: ['payments'], revision: [revision] },
      ...{ card: ['timer-source'], plugin: ['CamelSourceConnector'], from: [revision], to: [revision, 'dev'] },
    }
    for (const { url, body } of fc.sample(callsOf(path, operation, known), RUN)) {
      const caller = patchbay.api(turn++ % 2 ? 'admin' : 'engineer')
      const { status, headers, text } = await caller.request(method, url, { body })
      const found = [
        ...(status >= 500 ? [`${status} ${text}`] : []),
        ...(status >= 400 && text.length > 20_000 ? [`${text.length} characters`] : []),
        ...(status === 431 ? [] : departures(`${method} ${path}`, new Response(null, { status, headers }), text)),
      ]
      faults.push(
        ...found.map((fault) => `${method} ${url.slice(0, 200)} ${body?.slice(0, 300)}: ${fault.slice(0, 300)}`),
      )
    }
  }
  expect(faults).toEqual([])
  expect(turn).toBeGreaterThan(70 * RUN.numRuns)
  expect(patchbay.processes.map((each) => each.isRunning())).toEqual([true])
})
