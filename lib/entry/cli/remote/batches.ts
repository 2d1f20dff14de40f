import { splitBySize } from '@/lib/base/split-by-size'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import type { Batch, BatchResult } from '@/lib/contract/schemas/batch'
import { Failure } from './failure'
import type { ClusterClient } from './session'
import { validating, VALIDATING_TIMEOUT_MS } from './validating'

/** Small enough to show progress, to leave little in doubt after a failure, and to pass an ingress's usual 1 MiB. */
const MAX_ITEMS = 50
const MAX_BYTES = 900_000

export function inBatches<Item>(items: Item[], sent: (item: Item) => unknown = (item) => item): Item[][] {
  const sizeOf = (item: Item): number => Buffer.byteLength(JSON.stringify(sent(item)))
  return [...splitBySize(items, { sizeOf, maxSize: MAX_BYTES, maxItems: MAX_ITEMS })]
}

export async function sendBatch(
  { client, cluster }: ClusterClient,
  body: Batch,
  signal?: AbortSignal,
): Promise<BatchResult> {
  const options = { signal, timeoutMs: VALIDATING_TIMEOUT_MS }
  const result = await validating(client.call(connectorRoutes.saveConnectors, { params: { cluster }, body }, options))
  if (result.items.length === body.connectors.length) return result
  const message = `${client.url} answered for ${result.items.length} of ${body.connectors.length} connectors.`
  throw new Failure('not-patchbay', message, { uncertain: true })
}
