import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { systemReason } from '@/lib/base/system-reason'
import type { Config, RunState } from '@/lib/domain/connector/config'
import { describeNote, FormatError } from '@/lib/domain/formats/notes'
import { readConnectors } from '@/lib/domain/formats/read'
import { readInput } from '@/lib/entry/cli/read-input'

export interface DeclaredConnector {
  name: string
  config: Config
  /** Undefined leaves the run state as it is. */
  state?: RunState
  file: string
}

export interface Remark {
  file: string
  message: string
}

export interface Declarations {
  connectors: DeclaredConnector[]
  warnings: Remark[]
  /** If there are any, nothing may be saved. */
  errors: Remark[]
}

/** Within a folder. A file that is named is read whatever it is called. */
const EXTENSIONS = /\.(jsonc?|ya?ml|properties|curl|sh|zip)$/i
const PROSE = /\.md$/i

async function findFiles(paths: string[], { warnings, errors }: Declarations): Promise<string[]> {
  const files: string[] = []
  // Links can lead in circles, and two paths to one file.
  const visited = new Set<string>()
  let met = 0

  async function visit(path: string, named: boolean): Promise<void> {
    const stats = await stat(path, { bigint: true })
    if (!stats.isDirectory() && !named && !(stats.isFile() && EXTENSIONS.test(path))) {
      if (!PROSE.test(path))
        warnings.push({ file: path, message: 'Skipped, since it is not named like a config file.' })
      return
    }
    const identity = `${stats.dev}:${stats.ino}`
    if (!stats.isDirectory() || (named && visited.has(identity))) met++
    if (visited.has(identity)) return
    visited.add(identity)
    if (!stats.isDirectory()) return void files.push(path)
    for (const entry of (await readdir(path)).sort())
      if (!entry.startsWith('.')) await attempt(join(path, entry), false)
  }
  const attempt = (path: string, named: boolean): Promise<void> =>
    visit(path, named).catch((error: unknown) => {
      met++
      errors.push({ file: path, message: `Cannot read it: ${systemReason(error)}.` })
    })

  for (const path of new Set(paths)) {
    const before = met
    if (path === '-') files.push(path)
    else await attempt(path, true)
    if (path !== '-' && met === before) errors.push({ file: path, message: 'There is no config file in this folder.' })
  }
  return files
}

/** Reads every file, and goes on past a bad one so as to name them all. */
export async function readDeclarations(
  paths: string[],
  onProgress?: (done: number, total: number) => void,
): Promise<Declarations> {
  const all: Declarations = { connectors: [], warnings: [], errors: [] }
  const places = new Map<string, string>()
  const files = await findFiles(paths, all)

  for (const [done, path] of files.entries()) {
    if (done > 0) onProgress?.(done, files.length)
    const source = path === '-' ? 'standard input' : path
    try {
      const reading = readConnectors(await readInput(path))
      for (const each of reading.warnings)
        (each.doubtful ? all.errors : all.warnings).push({ file: source, message: describeNote(each) })
      for (const { name, config, state, line, file: inner, warnings, errors } of reading.connectors) {
        const file = inner ? `${source}/${inner}` : source
        const refuse = (message: string): void => void all.errors.push({ file, message })
        for (const each of warnings) if (!each.doubtful) all.warnings.push({ file, message: describeNote(each) })
        const faults = [...errors, ...warnings.filter(({ doubtful }) => doubtful)]
        if (faults.length > 0) refuse(faults.map(describeNote).join(' '))
        else if (name === null) refuse(`line ${line}: This connector has no name. Add "name".`)
        else if (places.has(name)) refuse(`line ${line}: "${name}" is also declared in ${places.get(name)}.`)
        else {
          places.set(name, `${file}, line ${line}`)
          all.connectors.push({ name, config, state, file })
        }
      }
    } catch (error) {
      if (!(error instanceof FormatError)) throw error
      const passedOver = error.code === 'other-kinds' && !paths.includes(path)
      ;(passedOver ? all.warnings : all.errors).push({ file: source, message: error.message })
    }
  }
  if (all.connectors.length === 0 && all.errors.length === 0)
    all.errors.push({ file: paths.join(', '), message: 'There is no connector in any file.' })
  return all
}
