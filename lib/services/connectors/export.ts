import { Problem } from '@/lib/base/problem'
import type { Selection } from '@/lib/contract/schemas/selection'
import type { Caller } from '@/lib/domain/access/caller'
import type { ExportFormat } from '@/lib/domain/formats/export-formats'
import { writeConnectors, type ExportFile } from '@/lib/domain/formats/write'
import type { App } from '@/lib/services/app'
import { getConnector } from './get'
import { distinct, selectMatching } from './select'

/** Anyone signed in may export: the file holds what the registry shows them, secrets hidden. */
export function exportConnectors(app: App, caller: Caller, selection: Selection, format: ExportFormat): ExportFile {
  const connectors = Array.isArray(selection)
    ? distinct(selection).map((connectorKey) => getConnector(app, caller, connectorKey))
    : selectMatching(app, selection)
  if (connectors.length === 0) throw new Problem('not-found', 'No connector matches.')
  return writeConnectors(connectors, format)
}
