import { Problem } from '@/lib/base/problem'
import { streamOf } from '@/lib/base/stream'
import { mapInTurns } from '@/lib/base/time'
import type { Selection } from '@/lib/contract/schemas/selection'
import type { Caller } from '@/lib/domain/access/caller'
import type { Connector } from '@/lib/domain/connector/view'
import type { ExportFormat } from '@/lib/domain/formats/export-formats'
import { connectorFile } from '@/lib/domain/formats/write'
import type { App } from '@/lib/services/app'
import { getConnector } from './get'
import { distinct, selectMatching } from './select'

/** Anyone signed in may export: the file holds what the registry shows them, secrets hidden. */
export async function exportConnectors(
  app: App,
  caller: Caller,
  selection: Selection,
  format: ExportFormat,
): Promise<{ filename: string; type: string; body: ReadableStream<Uint8Array> }> {
  const connectors: Connector[] = Array.isArray(selection)
    ? await mapInTurns(distinct(selection), (connectorKey) => getConnector(app, caller, connectorKey))
    : selectMatching(app, selection)
  if (connectors.length === 0) throw new Problem('not-found', 'No connector matches.')
  const { pieces, ...file } = connectorFile(connectors, format)
  return { ...file, body: streamOf(pieces) }
}
