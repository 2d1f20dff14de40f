import { describeNote, FormatError, type Note } from '@/lib/domain/formats/notes'
import { readConnectors } from '@/lib/domain/formats/read'
import { ignoreClosedPipe } from './closed-pipe'
import { readInput } from './read-input'
import { note as printNote, printJson } from './terminal'

export async function convert(file: string): Promise<void> {
  const source = file === '-' ? 'standard input' : file
  const report = (level: 'warning' | 'error', note: Note, inner?: string): void => {
    printNote(`${level}: ${inner ? `${source}/${inner}` : source}: ${describeNote(note)}`)
    if (level === 'error') process.exitCode = 1
  }
  ignoreClosedPipe()

  try {
    const { connectors, warnings } = readConnectors(await readInput(file))
    for (const note of warnings) report('warning', note)
    const names = new Set<string | null>()
    for (const { name, line, file: inner, ...notes } of connectors) {
      if (name !== null && names.has(name))
        report('warning', { line, message: `An earlier connector is also named "${name}".` }, inner)
      names.add(name)
      for (const note of notes.warnings) report('warning', note, inner)
      for (const note of notes.errors) report('error', note, inner)
    }
    if (connectors.some(({ errors }) => errors.length > 0)) return
    printJson(connectors.map(({ name, config }) => ({ name, config })))
  } catch (error) {
    if (!(error instanceof FormatError)) throw error
    report('error', error.note)
  }
}
