import type { FieldError } from '@/lib/base/problem'

/** A foreseen failure, whose message is the one line that the user gets. */
export class Failure extends Error {
  override name = 'Failure'

  constructor(
    /** A problem document's code, or one of the command line's own, such as `unreachable` or `usage`. */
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

export const isFailure = <Code extends string = string>(
  error: unknown,
  code?: Code,
): error is Failure & { code: Code } => error instanceof Failure && (code === undefined || error.code === code)

export const describeFields = (errors: FieldError[]): string =>
  errors.map(({ key, message }) => (key ? `${key}: ${message}` : message)).join(' ')

/** A problem's own sentence often sums up the fields at fault, or repeats the only one. */
export function describeRefusal(message: string | null, errors: FieldError[] = []): string {
  return describeFields(errors) || (message ?? 'It was refused.')
}

/** For a call that changes something: a failure says which fields are at fault, or that the outcome is unknown. */
export async function writing<Result>(call: Promise<Result>): Promise<Result> {
  return call.catch((error: unknown) => {
    if (!isFailure(error)) throw error
    const { code, message, facts } = error
    if (facts.uncertain) throw new Failure('unknown', `${message} It is unknown whether the change was made.`)
    throw new Failure(code, describeRefusal(message, facts.errors), facts)
  })
}
