import { SchemaRegistryClient } from '@/lib/adapters/schema-registry/client'
import type { SchemaRegistrySettings } from '@/lib/adapters/settings/schema'
import { CALL_MS } from './attempt'
import { findingsFor, shownUrl, type Finding } from './finding'

export async function inspectSchemaRegistry(cluster: string, settings: SchemaRegistrySettings): Promise<Finding> {
  const { ok, warning } = findingsFor('schema-registry', `Schema registry of ${cluster}`)
  const url = shownUrl(settings.patchbayUrl ?? settings.url)
  try {
    await new SchemaRegistryClient(settings).probe(AbortSignal.timeout(CALL_MS))
    return ok(`${url} answers.`)
  } catch (error) {
    return warning(`${url} cannot be used. ${(error as Error).message}`, {
      risk: 'Avro, Protobuf and JSON Schema records are shown as bytes, and forms cannot choose their converter.',
      cure: `Restore the registry, or correct patchbayUrl, auth and tls under clusters.${cluster}.schemaRegistry. Apicurio's address ends in /apis/ccompat/v6 or v7.`,
    })
  }
}
