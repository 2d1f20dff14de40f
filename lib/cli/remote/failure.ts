import type { FieldError } from '@/lib/connector/problem'

/** A foreseen failure, whose message is the one line that the user gets. */
export class Failure extends Error {
  override name = 'Failure'

  constructor(
    /** A problem document's code, or `unreachable`, `no-answer`, `not-patchbay`, `usage`, `unreadable`. */
    readonly code: string,
    message: string,
    readonly facts: {
      status?: number
      errors?: FieldError[]
      /** The server may have carried the call out all the same. */
      uncertain?: boolean
    } = {},
  ) {
    super(message)
  }
}

export const isFailure = (error: unknown, code?: string): error is Failure =>
  error instanceof Failure && (code === undefined || error.code === code)
