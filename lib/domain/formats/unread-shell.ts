import { locator, type Note } from './notes'

export interface Span {
  pos: number
  end: number
}

const DECLARES = /connector\.class|kind: *KafkaConnector/

/** Names what a script holds besides its curl commands: each config that none of them sends, and then other commands. */
export function reportUnread(text: string, statements: readonly Span[], curls: Span[], bodies: Span[]): Note[] {
  let [rest, from] = ['', 0]
  for (const { pos, end } of bodies.toSorted((a, b) => a.pos - b.pos)) {
    rest += text.slice(from, pos) + text.slice(Math.max(from, pos), end).replace(/[^\n]/g, '')
    from = Math.max(from, end)
  }
  const message = 'No curl command sends the config on this line, so it was left out. Paste that config alone.'
  const notes = (rest + text.slice(from))
    .split('\n')
    .flatMap((line, index): Note[] =>
      DECLARES.test(line) && !/^\s*#/.test(line) ? [{ line: index + 1, message, doubtful: true }] : [],
    )
  const locate = locator(text)
  const others = statements.filter(({ pos, end }) => !curls.some((curl) => pos <= curl.pos && curl.pos < end))
  const [line, ...more] = new Set(others.map(({ pos }) => locate(pos).line))
  const also =
    more.length > 0 ? ` So were those on lines ${more.slice(0, 20).join(', ')}${more[20] ? ' and others' : ''}.` : ''
  return line ? [...notes, { line, message: `This is no curl command, and was skipped.${also}` }] : notes
}
