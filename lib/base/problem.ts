import { groupBy } from './group-by'
import { shortened } from './text'

/** A value for the key that cures what is wrong with it. */
export interface Fix {
  label: string
  value: string
  /** Further keys that the cure sets or, for null, removes. */
  also?: Record<string, string | null>
}

export interface FieldError {
  /** A config key, or `name` or `team`. */
  key: string
  message: string
  fix?: Fix
}

export type ProblemCode =
  | 'bad-request'
  | 'unauthenticated'
  | 'forbidden'
  | 'not-found'
  | 'conflict'
  | 'stale'
  | 'too-large'
  | 'invalid'
  | 'rate-limited'
  | 'unavailable'

/**
 * A finer cause than the code. `lost-race` is a conflict with another write, after which the change may be decided
 * again. `not-attempted` is an outage that was noticed before anything was changed, and the API shows only that one.
 */
export type ProblemReason = 'lost-race' | 'not-attempted'

const MAX_ERRORS = 100
const MAX_MESSAGE = 2000
const MAX_KEY = 500

/** Errors quote what was sent, and must not send megabytes back. */
export const brief = <Each extends FieldError>(errors: Each[]): Each[] =>
  errors
    .slice(0, MAX_ERRORS)
    .map((error) => ({ ...error, key: shortened(error.key, MAX_KEY), message: shortened(error.message, MAX_MESSAGE) }))

/** A refusal whose message is fit to show to the caller. */
export class Problem extends Error {
  override name = 'Problem'
  readonly errors: FieldError[]

  constructor(
    readonly code: ProblemCode,
    message: string,
    errors: FieldError[] = [],
    readonly reason?: ProblemReason,
  ) {
    super(shortened(message, MAX_MESSAGE))
    this.errors = brief(errors)
  }
}

/** Goes by name: Next evaluates a module several times, which defeats `instanceof`. */
export function isProblem(error: unknown, code?: ProblemCode): error is Problem {
  return error instanceof Error && error.name === 'Problem' && (!code || (error as Problem).code === code)
}

export const lostRace = (message = 'Another write came first.'): Problem =>
  new Problem('conflict', message, [], 'lost-race')

export const notAttempted = (message: string): Problem => new Problem('unavailable', message, [], 'not-attempted')

export const isLostRace = (error: unknown): boolean => isProblem(error) && error.reason === 'lost-race'

export function invalid(errors: FieldError[]): Problem {
  const [first] = errors
  const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : ''
  return new Problem(
    'invalid',
    first ? `${shortened(first.key, MAX_KEY)}: ${first.message}${more}` : 'The config is not valid.',
    errors,
  )
}

/** Throws a problem with this reason, if there is one. */
export function refuseIf(code: ProblemCode, reason: string | null | undefined): void {
  if (reason) throw new Problem(code, reason)
}

export const firstOfEachKey = (errors: FieldError[]): FieldError[] =>
  [...groupBy(errors, ({ key }) => key).values()].map(([first]) => first!)
