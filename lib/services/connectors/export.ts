import { Problem } from '@/lib/base/problem'
import type { Selection } from '@/lib/contract/schemas/selection'
import type { Caller } from '@/lib/domain/access/caller'
import type { Connector } from '@/lib/domain/connector/view'
import type { ExportFormat } from '@/lib/domain/formats/export-formats'
import { writeConnectors, type ExportFile } from '@/lib/domain/formats/write'
import type { App } from '@/lib/services/app'
import { getConnector } from './get'
import { selectMatching } from './select'

export function selectConnectors(app: App, caller: Caller, selection: Selection): Connector[] {
  if (Array.isArray(selection)) {
    const connectorKeys = new Map(
      selection.map((connectorKey) => [`${connectorKey.cluster}/${connectorKey.name}`, connectorKey]),
    )
    return [...connectorKeys.values()].map((connectorKey) => getConnector(app, caller, connectorKey))
  }
  return selectMatching(app, caller, selection)
}

/** Anyone signed in may export: the file holds what the registry shows them, secrets hidden. */
export function exportConnectors(app: App, caller: Caller, selection: Selection, format: ExportFormat): ExportFile {
  const connectors = selectConnectors(app, caller, selection)
  if (connectors.length === 0) throw new Problem('not-found', 'No connector matches.')
  return writeConnectors(connectors, format)
}
