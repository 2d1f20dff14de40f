import { unzipSync } from 'fflate'
import { decode } from './decode'
import { detectSyntax } from './detect'
import { findConnectors } from './find-connectors'
import { foreignFormat } from './foreign'
import { MAX_CONNECTORS, MAX_FILE_BYTES, tooLarge, tooMany } from './limits'
import { normalise } from './normalise'
import { FormatError, locator, unreadable, type Note } from './notes'
import { parseCurl } from './parse-curl'
import { parseJson } from './parse-json'
import { parseProperties } from './parse-properties'
import { parseYaml } from './parse-yaml'
import { readConfig, type ReadConnector } from './read-config'
import { entriesOf, textOf, type TreeMember, type Tree } from './tree'

export interface ParsedFile {
  /** At least one. Each has its own warnings and errors. */
  connectors: ReadConnector[]
  warnings: Note[]
}

/** A .properties file would take the markers for keys, and let one side win. */
function refuseMergeConflict(text: string): void {
  const at = text.search(/(?<=^|\n)(<{7}|>{7})( |\n|$)/)
  if (at >= 0)
    throw unreadable({ line: locator(text)(at).line, message: 'A merge conflict is marked here. Resolve it.' })
}

function parse(text: string, warnings: Note[]): { tree: Tree; name?: TreeMember }[] {
  refuseMergeConflict(text)
  const syntax = detectSyntax(text)
  if (syntax === 'shell') return parseCurl(text, warnings)
  if (syntax === 'json-members') return parseJson(`{${text}\n}`).map((tree) => ({ tree }))
  if (syntax === 'flat-yaml') warnings.push({ message: 'Read as YAML. For Java\'s rules, write "key=value".' })
  if (syntax !== 'properties') return (syntax === 'json' ? parseJson(text) : parseYaml(text)).map((tree) => ({ tree }))

  const tree = parseProperties(text)
  for (const { key, line, value } of entriesOf(tree)) {
    const text = textOf(value) ?? ''
    const kept = /^"[^"]*"$/.test(text) ? 'the quotes are' : /\s#\s/.test(text) && 'a # and what follows it are'
    if (/^(["'[{(<-]|[A-Z][A-Z\d]*_[A-Z\d_]+$)/.test(key))
      warnings.push({ line, key, message: 'This does not look like a config key, but was read as one.' })
    if (kept) warnings.push({ line, key, message: `In a .properties file, ${kept} part of the value.` })
  }
  return entriesOf(tree).length > 0 ? [{ tree }] : []
}

function readText(text: string): ParsedFile {
  const warnings: Note[] = []
  const connectors: ReadConnector[] = []
  for (const { tree, name } of parse(text, warnings))
    for (const declaration of findConnectors(tree, warnings, name))
      if (connectors.push(readConfig(declaration)) > MAX_CONNECTORS) throw tooMany()
  if (connectors.length > 0) return { connectors, warnings }
  const skipped = warnings.find(({ doubtful }) => doubtful) ?? warnings[0]
  const note = { ...skipped, message: `There is no connector in this file. ${skipped?.message ?? ''}`.trim() }
  throw new FormatError(skipped && warnings.every(({ otherKind }) => otherKind) ? 'other-kinds' : 'unreadable', note)
}

/** A format is named only where reading fails, since a value may hold any text. */
function readSource(bytes: Uint8Array): ParsedFile {
  const text = normalise(decode(bytes))
  let reading: ParsedFile
  try {
    reading = readText(text)
  } catch (error) {
    const foreign = error instanceof FormatError && error.code === 'unreadable' && foreignFormat(text)
    throw foreign ? unreadable(foreign) : error
  }
  const foreign = reading.connectors.every(({ config }) => !config['connector.class']) && foreignFormat(text)
  if (foreign) throw unreadable(foreign)
  return reading
}

function unzip(bytes: Uint8Array): Record<string, Uint8Array> {
  let size = 0
  try {
    return unzipSync(bytes, {
      filter({ name, originalSize }) {
        if ((size += originalSize) > MAX_FILE_BYTES) throw tooLarge(' once it is unpacked')
        return !/\/$|(^|\/)(\.|__MACOSX\/)/.test(name)
      },
    })
  } catch (error) {
    throw error instanceof FormatError ? error : unreadable({ message: 'This zip archive is damaged.' })
  }
}

function readArchive(bytes: Uint8Array): ParsedFile {
  const all: ParsedFile = { connectors: [], warnings: [] }
  for (const [file, content] of Object.entries(unzip(bytes))) {
    try {
      const { connectors, warnings } = readSource(content)
      for (const connector of connectors) all.connectors.push({ ...connector, file })
      for (const note of warnings) all.warnings.push({ ...note, message: `${note.message} (${file})` })
    } catch (error) {
      if (!(error instanceof FormatError)) throw error
      all.connectors.push({ name: null, config: {}, file, line: 1, warnings: [], errors: [error.note] })
    }
    if (all.connectors.length > MAX_CONNECTORS) throw tooMany()
  }
  if (all.connectors.length === 0) throw unreadable({ message: 'There is no file in this zip archive.' })
  return all
}

/** Reads a file's bytes or pasted text. Throws a `FormatError` if nothing can be made of it. */
export function readConnectors(input: Uint8Array | string): ParsedFile {
  const bytes = typeof input === 'string' ? new TextEncoder().encode(input) : input
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge()
  const isZip = [0x50, 0x4b, 3, 4].every((byte, index) => bytes[index] === byte)
  return isZip ? readArchive(bytes) : readSource(bytes)
}
