/** A warning or a refusal. It names a key or a line, and never quotes a value, which may be a secret. */
export interface Note {
  line?: number
  column?: number
  key?: string
  message: string
  /** A warning that the config is probably not the one that was meant. It must not be saved unseen. */
  doubtful?: true
  /** It is about a Kubernetes resource that is no connector. */
  otherKind?: true
}

export function describeNote({ line, column, key, message }: Note): string {
  const position = line && `line ${line}${column ? `, column ${column}` : ''}`
  return [position, key && (key.length > 200 ? `${key.slice(0, 200)}…` : key), message].filter(Boolean).join(': ')
}

/** A fault that makes a whole file unreadable. */
export class FormatError extends Error {
  override name = 'FormatError'

  constructor(
    readonly code: 'unreadable' | 'too-large' | 'other-kinds',
    readonly note: Note,
  ) {
    super(describeNote(note))
  }
}

export const unreadable = (note: Note): FormatError => new FormatError('unreadable', note)

export type Locate = (offset: number) => { line: number; column: number }

/** Turns offsets into positions, for a text that starts on `firstLine` of its file. */
export function locator(text: string, firstLine = 1): Locate {
  const starts = [0]
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1)
  return (offset) => {
    let [low, high] = [0, starts.length - 1]
    while (low < high) {
      const middle = Math.ceil((low + high) / 2)
      if (starts[middle]! <= offset) low = middle
      else high = middle - 1
    }
    return { line: low + firstLine, column: offset - starts[low]! + 1 }
  }
}
