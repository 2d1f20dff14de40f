export type TopicErrorCode =
  | 'protected'
  | 'keyless'
  | 'undecided'
  | 'unsupported'
  | 'not-configs'
  | 'not-empty'
  | 'changed'
  | 'unverified'
  | 'usage'

export class TopicError extends Error {
  override name = 'TopicError'

  constructor(
    readonly code: TopicErrorCode,
    message: string,
  ) {
    super(message)
  }
}

/** For what stops a command before its first change. */
export const refusal = (code: TopicErrorCode, reason: string): TopicError =>
  new TopicError(code, `${reason} Nothing was changed.`)
