/** A failure that the person at the terminal can act on: its message is one line, and needs no stack trace. */
export class DemoError extends Error {
  constructor(
    readonly code:
      | 'missing-tool'
      | 'download-failed'
      | 'already-running'
      | 'start-failed'
      | 'child-died'
      | 'bad-data'
      | 'bad-plugins',
    message: string,
  ) {
    super(message)
  }
}
