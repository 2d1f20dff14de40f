import { getNodeValue, type Node } from 'jsonc-parser'
import type { z } from 'zod'
import { invalid, Problem, type FieldError } from '@/lib/base/problem'
import { members, parseStrictJson, readConfig } from '@/lib/domain/connector/json-config'
import type { Precondition } from '@/lib/services/write/commit'

const MIB = 1024 * 1024

/** Stops reading at the limit, whatever Content-Length said. */
export async function readBytes(request: Request, maxMib: number): Promise<Buffer> {
  const tooLarge = new Problem('too-large', `This request's body may have at most ${maxMib} MiB, and a config 256 KiB.`)
  if (Number(request.headers.get('Content-Length')) > maxMib * MIB) throw tooLarge
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > maxMib * MIB) throw tooLarge
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Like `JSON.parse`, but the numbers and booleans in any member named `config` become strings as written. */
function valueOf(node: Node, text: string, errors: FieldError[]): unknown {
  if (node.type === 'array') return node.children?.map((child) => valueOf(child, text, errors))
  if (node.type !== 'object') return getNodeValue(node)
  return Object.fromEntries(
    [...members(node)].map(([key, child]) => {
      if (key !== 'config' || child.type !== 'object') return [key, valueOf(child, text, errors)]
      const read = readConfig(child, text)
      errors.push(...read.errors)
      return [key, read.config]
    }),
  )
}

function issuesOf({ issues }: z.ZodError): FieldError[] {
  return issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ key, message: 'This request has no such field.' }))
      : [{ key: issue.path.join('.') || 'body', message: issue.message }],
  )
}

export async function readBody<Schema extends z.ZodType>(
  request: Request,
  schema: Schema,
  maxMib = 2,
): Promise<z.output<Schema>> {
  const bytes = await readBytes(request, maxMib)
  const errors: FieldError[] = []
  let value: unknown
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes) || '{}'
    value = valueOf(parseStrictJson(text), text, errors)
  } catch (error) {
    throw new Problem('bad-request', `The body is not JSON: ${(error as Error).message}.`)
  }
  const result = schema.safeParse(value)
  if (!result.success || errors.length > 0) throw invalid([...errors, ...(result.error ? issuesOf(result.error) : [])])
  return result.data
}

/** An empty parameter counts as absent, but for `team`, where it selects connectors that have none. */
export function readQuery<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  const given = [...new URL(request.url).searchParams].filter(([key, value]) => value !== '' || key === 'team')
  const result = schema.safeParse(Object.fromEntries(given))
  if (result.success) return result.data
  const { message, errors } = invalid(issuesOf(result.error))
  throw new Problem('bad-request', message, errors)
}

/** Takes a revision with or without its quotes, and a tag that a proxy has made weak. */
export function readPrecondition({ headers }: Request): Precondition {
  const tags = (name: string): string[] | '*' | undefined => {
    const value = headers.get(name)?.trim()
    return value === '*' ? value : value?.split(',').map((tag) => tag.trim().replace(/^(W\/)?"(.*)"$/, '$2'))
  }
  return { ifMatch: tags('If-Match'), ifNoneMatch: tags('If-None-Match') }
}
