import {
  SCHEMA_PREFIX,
  type ApiDocument,
  type ApiOperation,
  type JsonSchema,
} from '@/lib/contract/openapi/api-document'

export interface ListedOperation extends ApiOperation {
  method: string
  path: string
}

export function matchingOperations({ paths }: ApiDocument, q = ''): ListedOperation[] {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean)
  return Object.entries(paths)
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
    )
    .filter(({ method, path, summary, operationId, tags }) => {
      const text = [method, path, summary, operationId, ...tags].join(' ').toLowerCase()
      return words.every((word) => text.includes(word))
    })
}

/** The named schemas that these operations use, directly or not. */
export function schemasOf(
  { components: { schemas } }: ApiDocument,
  entries: ListedOperation[],
): [string, JsonSchema][] {
  const namesIn = (value: unknown): string[] =>
    JSON.stringify(value)
      .split(SCHEMA_PREFIX)
      .slice(1)
      .map((rest) => rest.slice(0, rest.indexOf('"')))
  const used = new Set(namesIn(entries))
  for (const name of used) for (const inner of namesIn(schemas[name])) used.add(inner)
  return Object.entries(schemas)
    .filter(([name]) => used.has(name))
    .sort(([a], [b]) => a.localeCompare(b))
}
