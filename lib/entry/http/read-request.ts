import type { z } from 'zod'
import { invalid, isProblem, Problem, type FieldError } from '@/lib/base/problem'
import { figure } from '@/lib/base/text'
import { shareTurn } from '@/lib/base/time'
import { MIB } from '@/lib/domain/connector/config'
import type { Precondition } from '@/lib/services/write/commit'
import { VALUE_BYTES, type MemoryBudget } from './memory-budget'
import { parseBody, type ParsedBody } from './parse-body'

/** A body may have this many JSON values, or more if its route takes more than 8 MiB. */
const MAX_VALUES = { usual: 100_000, large: 500_000 }

/** Stops reading at the limit, whatever Content-Length said. */
async function readText(request: Request, maxMib: number, budget: MemoryBudget): Promise<string> {
  const tooLarge = new Problem('too-large', `This request's body may have at most ${maxMib} MiB, and a config 256 KiB.`)
  if (Number(request.headers.get('Content-Length')) > maxMib * MIB) throw tooLarge
  const decoder = new TextDecoder('utf-8', { fatal: true })
  let [text, size] = ['', 0]
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > maxMib * MIB) throw tooLarge
    budget.take(chunk.length)
    text += decoder.decode(chunk, { stream: true })
    await shareTurn()
  }
  return text + decoder.decode()
}

/** Reads a body within its limits. `empty` stands for one that has no bytes. */
export async function readJson(
  request: Request,
  budget: MemoryBudget,
  { maxMib = 2, empty = '' } = {},
): Promise<ParsedBody & { text: string }> {
  const most = maxMib > 8 ? MAX_VALUES.large : MAX_VALUES.usual
  let values = 0
  function count(): void {
    if (++values > most)
      throw new Problem('too-large', `This request's body may have at most ${figure(most)} JSON values. Split it.`)
    budget.take(VALUE_BYTES)
  }
  try {
    const text = (await readText(request, maxMib, budget)) || empty
    await shareTurn()
    return { text, ...(await parseBody(text, count)) }
  } catch (error) {
    throw isProblem(error) ? error : new Problem('bad-request', `The body is not JSON: ${(error as Error).message}.`)
  }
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
  budget: MemoryBudget,
  maxMib?: number,
): Promise<z.output<Schema>> {
  const { value, errors } = await readJson(request, budget, { maxMib, empty: '{}' })
  await shareTurn()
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
