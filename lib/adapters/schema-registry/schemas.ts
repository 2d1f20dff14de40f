import type avro from 'avsc'
import { LRUCache } from 'lru-cache'
import pLimit from 'p-limit'
import { HOUR_MS } from '@/lib/base/time'
import type { RecordPart } from '@/lib/domain/payloads/payload'
import { parseAvro } from './avro-schema'
import { SCHEMA_MS, type SchemaId, type SchemaRegistryClient, type SchemaText } from './client'
import { SchemaError } from './errors'
import { parseProtobuf, type ProtobufSchema } from './protobuf-schema'

/** How long a failure is remembered. */
const RETRY_MS = 5000
/** After this many failed ids in that time no new one is asked for. Binary data can name another id in each record. */
const MAX_MISSES = 10

export type Schema =
  { format: 'avro'; type: avro.Type } | { format: 'protobuf'; file: ProtobufSchema } | { format: 'json-schema' }

function parse(id: SchemaId, { type, schema, references }: SchemaText): Schema {
  try {
    if (type === 'AVRO') return { format: 'avro', type: parseAvro(schema, references) }
    return type === 'JSON' ? { format: 'json-schema' } : { format: 'protobuf', file: parseProtobuf(schema, references) }
  } catch {
    throw new SchemaError('bad-schema', `Schema ${id} cannot be read as ${type === 'AVRO' ? 'Avro' : 'Protobuf'}.`)
  }
}

const recent = <Key extends SchemaId>(max: number) => new LRUCache<Key, SchemaError>({ max, ttl: RETRY_MS })

/** A registry's schemas, parsed and cached. Failures are cached too, so that no fault costs a call for each record. */
export class SchemaCache {
  private readonly known = new LRUCache<SchemaId, Schema>({ max: 1000, maxSize: 4_000_000, ttl: HOUR_MS })
  private readonly loading = new Map<SchemaId, Promise<Schema>>()
  /** Keys are counted apart, so that a topic's integer keys do not keep its values from being decoded. */
  private readonly misses = { key: recent<SchemaId>(MAX_MISSES), value: recent<SchemaId>(MAX_MISSES) }
  private readonly outage = recent<'registry'>(1)
  private readonly limit = { key: pLimit(4), value: pLimit(4) }

  constructor(private readonly client: Pick<SchemaRegistryClient, 'schema'>) {}

  /** Rejects with a `SchemaError`. */
  async get(id: SchemaId, part: RecordPart): Promise<Schema> {
    const atHand = this.known.get(id) ?? this.loading.get(id)
    if (atHand) return atHand
    // The deadline includes the wait in the queue.
    const signal = AbortSignal.timeout(SCHEMA_MS)
    const loading = this.limit[part](() => this.load(id, part, signal)).finally(() => this.loading.delete(id))
    this.loading.set(id, loading)
    return loading
  }

  private async load(id: SchemaId, part: RecordPart, signal: AbortSignal): Promise<Schema> {
    const misses = this.misses[part]
    const failure = misses.get(id) ?? this.outage.get('registry')
    if (failure) throw failure
    const others = [...misses.values()]
    if (others.length >= MAX_MISSES)
      throw new SchemaError(others[0]!.code, `Schema ${id} was not asked for, since many others have just failed.`)
    try {
      const text = await this.client.schema(id, signal)
      const schema = parse(id, text)
      this.known.set(id, schema, { size: [text.schema, ...text.references].join().length + 1 })
      return schema
    } catch (error) {
      if (error instanceof SchemaError && error.code === 'unreachable') this.outage.set('registry', error)
      else if (error instanceof SchemaError) misses.set(id, error)
      throw error
    }
  }
}
