import { z } from 'zod'
import { causeOf, Endpoint } from '@/lib/adapters/connect/endpoint'
import type { SchemaRegistrySettings } from '@/lib/adapters/settings/schema'
import { tryJson } from '@/lib/base/json'
import { SchemaError } from './errors'

/** The deadline for a schema with all its references. */
export const SCHEMA_MS = 3000
const MAX_CHARACTERS = 1_000_000
const MAX_REFERENCES = 100

const answerSchema = z.object({
  schema: z.string(),
  schemaType: z.enum(['AVRO', 'PROTOBUF', 'JSON']).nullish(),
  references: z.array(z.object({ subject: z.string(), version: z.union([z.int(), z.string()]) })).nullish(),
})
type Answer = z.infer<typeof answerSchema>

/** A number, or a GUID. */
export type SchemaId = number | string

export interface SchemaText {
  type: NonNullable<Answer['schemaType']>
  schema: string
  /** The schemas that it refers to, directly or not, each after those that it needs itself. */
  references: string[]
}

/** Reads from Confluent's API of a schema registry. Every failure is a `SchemaError`. */
export class SchemaRegistryClient {
  private readonly endpoint: Endpoint

  constructor({ url, patchbayUrl = url, ...access }: SchemaRegistrySettings) {
    this.endpoint = new Endpoint(patchbayUrl, access, SCHEMA_MS, 2 * MAX_CHARACTERS)
  }

  async schema(id: SchemaId, signal: AbortSignal): Promise<SchemaText> {
    const own = await this.read(`/schemas/${typeof id === 'number' ? 'ids' : 'guids'}/${id}`, `schema ${id}`, signal)
    const type = own.schemaType ?? 'AVRO'
    const [seen, references] = [new Set<string>(), [] as string[]]
    let characters = 0
    const follow = async (answer: Answer): Promise<void> => {
      if ((characters += answer.schema.length) > MAX_CHARACTERS || seen.size > MAX_REFERENCES)
        throw new SchemaError('bad-schema', `Schema ${id} is too large, or has too many references.`)
      // JSON is read without its schema.
      for (const { subject, version } of type === 'JSON' ? [] : (answer.references ?? [])) {
        const path = `/subjects/${encodeURIComponent(subject)}/versions/${encodeURIComponent(version)}`
        if (seen.has(path)) continue
        seen.add(path)
        // A version that was deleted softly still serves the schemas that refer to it.
        const referred = await this.read(`${path}?deleted=true`, `schema that ${id} refers to`, signal)
        await follow(referred)
        references.push(referred.schema)
      }
    }
    await follow(own)
    return { type, schema: own.schema, references }
  }

  /** Resolves if the address is a registry that accepts the login. */
  async probe(signal: AbortSignal): Promise<void> {
    const { status, json } = await this.get('/schemas/types', signal)
    if (status !== 200 || !Array.isArray(json)) throw unexpected(status)
  }

  private async read(path: string, what: string, signal: AbortSignal): Promise<Answer> {
    const { status, json } = await this.get(path, signal)
    if (status === 404) throw new SchemaError('unknown-schema', `The schema registry has no ${what}.`)
    const answer = status === 200 ? answerSchema.safeParse(json).data : undefined
    if (!answer) throw unexpected(status)
    return answer
  }

  private async get(path: string, signal: AbortSignal): Promise<{ status: number; json: unknown }> {
    try {
      const { status, chunks } = await this.endpoint.send({ method: 'GET', path, signal })
      return { status, json: tryJson(Buffer.concat(chunks).toString()) }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE')
        throw new SchemaError('bad-schema', "The schema registry's answer is too large.")
      const why = signal.aborted ? 'did not answer in time' : `cannot be reached (${causeOf(error)})`
      throw new SchemaError('unreachable', `The schema registry ${why}.`)
    }
  }
}

function unexpected(status: number): SchemaError {
  const why = status === 401 || status === 403 ? "refuses Patchbay's login" : "does not answer as Confluent's API does"
  return new SchemaError('refused', `The schema registry ${why} (HTTP ${status}).`)
}
