import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { systemReason } from '@/lib/base/system-reason'
import { counted, escapeUnsafe } from '@/lib/base/text'
import type { Connector } from '@/lib/domain/connector/view'
import type { ExportFormat } from '@/lib/domain/formats/export-formats'
import { writeConnectors } from '@/lib/domain/formats/write'
import { note, progress, write } from '@/lib/entry/cli/terminal'
import { requireConsent } from './ask'
import { exportFiles } from './export-files'
import { Failure } from './failure'
import { fetchMatching } from './matching'
import { openCluster, type Filters, type RemoteOptions } from './session'

interface ExportOptions extends RemoteOptions, Filters {
  format: ExportFormat
  out?: string
  yes?: boolean
}

function select(all: Connector[], names: string[], { sync }: Filters): Connector[] {
  if (names.length > 0) {
    const byName = new Map(all.map((connector) => [connector.name, connector]))
    const missing = names.filter((name) => !byName.has(name))
    if (missing.length > 0) throw new Failure('not-found', `No connector matches "${missing.join('", "')}".`)
    return [...new Set(names)].map((name) => byName.get(name)!)
  }
  // `apply` would refuse the others.
  const kept = all.filter((each) => sync !== undefined || (each.revision !== null && each.sync !== 'frozen'))
  const left = all.length - kept.length
  if (left > 0) note(`Left out ${counted(left, 'connector')} without a readable record. --sync selects such ones.`)
  if (kept.length === 0) throw new Failure('not-found', 'No connector matches.')
  return kept
}

async function writeFolder(folder: string, files: Map<string, Uint8Array>, yes: boolean | undefined): Promise<void> {
  const attempt = <Result>(path: string, work: Promise<Result>): Promise<Result> =>
    work.catch((error: unknown) => {
      throw new Failure('unwritable', `Cannot write ${path}: ${systemReason(error)}.`)
    })
  await attempt(folder, mkdir(folder, { recursive: true }))

  // A file that is there may hold comments, or secrets that an export hides.
  const differing: string[] = []
  for (const [file, bytes] of files) {
    const present = await readFile(join(folder, file)).catch(() => undefined)
    if (present && !present.equals(bytes)) differing.push(join(folder, file))
  }
  const others = differing.length > 1 ? ` and ${counted(differing.length - 1, 'other file')}` : ''
  if (differing.length > 0) await requireConsent(`Replace ${differing[0]}${others}?`, yes)

  for (const [done, [file, bytes]] of [...files].entries()) {
    progress(`Wrote ${done} of ${files.size} files.`)
    await attempt(join(folder, file), writeFile(join(folder, file), bytes))
  }
  note(`Wrote ${counted(files.size, 'file')} to ${folder}.`)
}

export async function exportConnectors(names: string[], options: ExportOptions): Promise<void> {
  const { client, cluster } = await openCluster(options)
  const connectors = select(await fetchMatching(client, { ...options, cluster }), names, options)
  if (options.out !== undefined) return writeFolder(options.out, exportFiles(connectors, options.format), options.yes)

  const { bytes, type } = writeConnectors(connectors, options.format)
  if (type !== 'application/zip') return write(escapeUnsafe(new TextDecoder().decode(bytes)))
  if (process.stdout.isTTY)
    throw new Failure('usage', 'Several .properties files make a zip archive. Redirect the output, or give --out.')
  write(bytes)
}
