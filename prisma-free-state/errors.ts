export type StoreErrorCode = 'unavailable' | 'unsafe-topic'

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
