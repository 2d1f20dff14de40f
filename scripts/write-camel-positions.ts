import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { parse } from 'yaml'
import { z } from 'zod'
import type { Position } from '@/lib/domain/catalog/camel-values/positions'
import { KAMELETS, type Kamelet } from '@/lib/domain/catalog/camel/kamelets'
import { resolveBundle } from '@/lib/entry/demo/jars'

/** Writes lib/domain/catalog/camel-values/positions.json from the Kamelets' templates and Camel's catalog of components. */

const VERSION = '4.18.0'
const folder = await resolveBundle({
  name: 'camel-facts',
  artifacts: [`org.apache.camel.kamelets:camel-kamelets:${VERSION}`, `org.apache.camel:camel-catalog:${VERSION}`],
  exclude: ['*:*'],
})
const unzip = (jar: string, wanted: RegExp): Record<string, Uint8Array> =>
  unzipSync(readFileSync(join(folder, `${jar}-${VERSION}.jar`)), { filter: ({ name }) => wanted.test(name) })

const componentSchema = z.object({
  component: z.object({ scheme: z.string() }),
  properties: z.record(z.string(), z.object({ secret: z.boolean().optional() })).default({}),
})
const OPTIONS = new Map(
  Object.values(unzip('camel-catalog', /\/components\/.*\.json$/))
    .map((file) => componentSchema.parse(JSON.parse(strFromU8(file))))
    .map(({ component, properties }) => [component.scheme, properties]),
)
const TEMPLATES = unzip('camel-kamelets', /\.kamelet\.yaml$/)

type Use = [property: string, position: Position]

const placeholders = (text: string): { name: string; index: number; whole: string }[] =>
  [...text.matchAll(/\{\{\??([\w.-]+)\}\}/g)].map(({ 0: whole, 1: name = '', index }) => ({ name, index, whole }))

function inOption(value: string, wrapped: boolean, sql: boolean): Use[] {
  return placeholders(value).flatMap(({ name, whole }): Use[] => {
    const quoted: Use[] = value.includes(`"${whole}"`) ? [[name, 'quoted']] : []
    if (value.startsWith('RAW(') || (wrapped && !value.startsWith('#'))) return [[name, 'raw-option'], ...quoted]
    return [[name, value !== whole ? 'part-of-option' : sql ? 'sql-option' : 'option'], ...quoted]
  })
}

/** Camel wraps a component's secret options in RAW(…), but only under `parameters` and for a scheme that it knows. */
function inEndpoint(uri: string, parameters: object): Use[] {
  const [path = '', query = ''] = uri.split(/(?<!\{\{)\?/)
  const sql = path.endsWith(':{{query}}')
  const known = OPTIONS.get(path.split(':')[0]!)
  return [
    ...placeholders(path).map(({ name }): Use => [
      name,
      sql ? 'sql' : /url$|^specification$/i.test(name) ? 'url' : 'path',
    ]),
    ...query.split('&').flatMap((pair) => inOption(pair.slice(pair.indexOf('=') + 1), false, false)),
    ...Object.entries(parameters).flatMap(([option, value]) =>
      inOption(String(value), known?.[option]?.secret ?? false, sql && option === 'onConsume'),
    ),
  ]
}

function usesIn(node: unknown, key = ''): Use[] {
  if (typeof node === 'string') {
    if (key === 'to' || key === 'toD') return inEndpoint(node, {})
    return placeholders(node).map(({ name }) => [
      name,
      key === 'simple' ? 'simple' : node.startsWith('jdbc:') && name === 'databaseName' ? 'jdbc-url' : 'text',
    ])
  }
  if (typeof node !== 'object' || node === null) return []
  const { uri, parameters, ...rest } = node as Record<string, unknown>
  const isEndpoint = typeof uri === 'string' && ['from', 'to', 'toD'].includes(key)
  return [
    ...(isEndpoint ? inEndpoint(uri, parameters ?? {}) : []),
    ...Object.entries(isEndpoint ? rest : node).flatMap(([name, child]) => usesIn(child, name)),
  ]
}

/** Numbers and switches hold nothing that Camel could damage. */
function positionsIn({ name, keys }: Kamelet): Record<string, readonly Position[]> {
  const { spec } = parse(strFromU8(TEMPLATES[`kamelets/${name}.kamelet.yaml`]!), { uniqueKeys: false })
  const uses = usesIn(spec.template)
  const entries = keys
    .filter(({ type }) => type === 'STRING' || type === 'PASSWORD')
    .map((key) => [key.name, [...new Set(uses.filter(([used]) => used === key.name).map((use) => use[1]))]] as const)
  return Object.fromEntries(entries.filter(([, positions]) => positions.length > 0))
}

const options = [...OPTIONS.values()].flatMap((properties) => Object.entries(properties))
const notSecret = new Set(options.filter(([, { secret }]) => !secret).map(([name]) => name))
const alwaysSecret = [...new Set(options.map(([name]) => name))].filter((name) => !notSecret.has(name)).sort()

const rows = KAMELETS.map((kamelet) => `"${kamelet.name}":${JSON.stringify(positionsIn(kamelet))}`)
writeFileSync(
  'lib/domain/catalog/camel-values/positions.json',
  `{"secretOptions":${JSON.stringify(alwaysSecret)},\n"kamelets":{\n${rows.join(',\n')}\n}}\n`,
)
