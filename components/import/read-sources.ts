import { bytesOf } from '@/lib/domain/formats/file-bytes'
import { MAX_CONNECTORS, tooMany } from '@/lib/domain/formats/limits'
import { describeNote, FormatError } from '@/lib/domain/formats/notes'
import { readConnectors } from '@/lib/domain/formats/read'
import type { ImportRow } from './rows'

export interface Sources {
  rows: ImportRow[]
  warnings: string[]
  /** One for each file that could not be read at all. */
  failures: string[]
}

export async function readSources(text: string, files: File[]): Promise<Sources> {
  const sources: Sources = { rows: [], warnings: [], failures: [] }
  for (const file of text.trim() ? [new File([text], 'Pasted text'), ...files] : files) {
    try {
      const { connectors, warnings } = readConnectors(await bytesOf(file))
      for (const note of warnings) sources.warnings.push(`${file.name}: ${describeNote(note)}`)
      for (const read of connectors)
        sources.rows.push({ id: sources.rows.length, source: read.file ?? file.name, read, name: read.name ?? '' })
    } catch (error) {
      if (!(error instanceof FormatError)) throw error
      sources.failures.push(`${file.name}: ${error.message}`)
    }
    if (sources.rows.length > MAX_CONNECTORS) return { rows: [], warnings: [], failures: [tooMany().message] }
  }
  return sources
}
