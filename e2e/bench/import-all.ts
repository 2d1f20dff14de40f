import type { Api } from '@/e2e/support/api'
import type { BatchItem } from '@/lib/contract/schemas/batch'

/** Throws unless every connector is created: a refusal would be quick. */
export async function importAll(api: Api, connectors: object[]) {
  const { body, text } = await api.request('POST', '/api/v1/clusters/dev/batch', { body: { connectors } })
  const created = body.items?.filter(({ outcome }: BatchItem) => outcome === 'created').length ?? 0
  if (created !== connectors.length) throw new Error(`The import created ${created}: ${text.slice(0, 500)}`)
}
