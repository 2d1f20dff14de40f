export type StoreErrorCode = 'unavailable' | 'unsafe-topic' | 'too-large'

export class StoreError extends Error {
  override name = 'StoreError'

  constructor(
    readonly code: StoreErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

/** Goes by name and code: a bundler may evaluate this module more than once, which defeats `instanceof`. */
export function isStoreError(error: unknown, code?: StoreErrorCode): error is StoreError {
  return error instanceof Error && error.name === 'StoreError' && (!code || (error as StoreError).code === code)
}

/** What went wrong, in one line. kafkajs hides the reasons for a failed admin call in a list. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  if ('errors' in error && Array.isArray(error.errors)) return [...new Set(error.errors.map(reasonOf))].join('; ')
  return error.message
}

/** Whether the broker answered with this error code, however often kafkajs has wrapped it. */
export function isKafkaError(error: unknown, type: string): boolean {
  return error instanceof Error && (('type' in error && error.type === type) || isKafkaError(error.cause, type))
}

export function unavailable(what: string, cause?: unknown): StoreError {
  return new StoreError('unavailable', cause === undefined ? what : `${what}: ${reasonOf(cause)}`, { cause })
}
