import type { ExportFormat } from '@/lib/domain/formats/export-formats'
import { writeConnectors, type Exported } from '@/lib/domain/formats/write'

/** One file for each connector, by a name that no other has, even on a file system that ignores case. */
export function exportFiles(connectors: Exported[], format: ExportFormat): Map<string, Uint8Array> {
  const taken = new Set<string>()
  return new Map(
    connectors.map((connector) => {
      const { filename, bytes } = writeConnectors([connector], format)
      let unique = filename
      for (let count = 2; taken.has(unique.toLowerCase()); count++) unique = filename.replace(/\.\w+$/, `~${count}$&`)
      taken.add(unique.toLowerCase())
      return [unique, bytes]
    }),
  )
}
