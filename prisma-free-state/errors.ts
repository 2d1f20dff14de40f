import { reasonOf } from './kafkajs/errors'

export type StoreErrorCode = 'unavailable' | 'unsafe-topic' | 'too-large' | 'no-topic' | 'invalid-config'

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

/** Why a topic cannot hold state. */
export interface TopicDefect {
  topic: string
  kind: 'policy' | 'partitions'
  message: string
}

export class UnsafeTopicError extends StoreError {
  constructor(readonly defects: TopicDefect[]) {
    super('unsafe-topic', defects.map(({ message }) => message).join('\n'))
  }
}

export const isUnsafeTopic = (error: unknown): error is UnsafeTopicError => isStoreError(error, 'unsafe-topic')

/** Goes by name and code: a bundler may evaluate this module more than once, which defeats `instanceof`. */
export function isStoreError(error: unknown, code?: StoreErrorCode): error is StoreError {
  return error instanceof Error && error.name === 'StoreError' && (!code || (error as StoreError).code === code)
}

export function unavailable(what: string, cause?: unknown): StoreError {
  return new StoreError('unavailable', cause === undefined ? what : `${what}: ${reasonOf(cause)}`, { cause })
}
