const MAX_LINE = 300
const CAUSED_BY = 'Caused by: '
/** A Java class at the start of a line. The ending keeps a message's first word from passing for one. */
const THROWABLE = /^(?:[a-z_][\w$]*\.)+([A-Z][\w$]*(?:Exception|Error|Throwable|Fault|Failure)[\w$]*)(?=:|\s*$)/

/** The heading of each exception in a Java stack trace, the outermost first. Suppressed ones are indented. */
export function headings(trace: string): string[] {
  const [first = '', ...rest] = trace.trim().split(/\r?\n/)
  return [first, ...rest.filter((line) => line.startsWith(CAUSED_BY)).map((line) => line.slice(CAUSED_BY.length))]
}

/** The innermost exception and its message, in one line. It may quote a secret: scrub the trace first. */
export function rootCause(trace: string): string {
  const line = headings(trace).at(-1)!.replace(THROWABLE, '$1').trim()
  return line.length > MAX_LINE ? `${line.slice(0, MAX_LINE - 1)}…` : line
}

/** The innermost exception's class without its package, which anyone may see. */
export function failureKind(trace: string): string {
  const kinds = headings(trace).map((heading) => THROWABLE.exec(heading)?.[1])
  return kinds.filter(Boolean).at(-1) ?? 'Unknown failure'
}

const FRAMES_KEPT = 5

/** Cuts a trace to about `limit` characters: deep frames go first, and the root cause stays. */
export function shortenTrace(trace: string, limit: number): string {
  if (trace.length <= limit) return trace
  let depth = 0
  const shallow = trace
    .split('\n')
    .filter((line) => (depth = /^\s+at /.test(line) ? depth + 1 : 0) <= FRAMES_KEPT)
    .join('\n')
  if (shallow.length <= limit) return shallow
  const root = shallow.lastIndexOf(`\n${CAUSED_BY}`)
  if (root < 0) return `${shallow.slice(0, limit)}…`
  return `${shallow.slice(0, Math.min(root, limit / 2))}…${shallow.slice(root, root + limit / 2)}`
}
