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

const DENIALS = {
  TOPIC_AUTHORIZATION_FAILED: 'topic',
  GROUP_AUTHORIZATION_FAILED: 'group',
  TRANSACTIONAL_ID_AUTHORIZATION_FAILED: 'transactional id',
  CLUSTER_AUTHORIZATION_FAILED: 'cluster',
}

/** OpenSSL's messages are not meant for people. */
const TLS_FAULTS: [RegExp, string][] = [
  [/alert (certificate|bad certificate|unknown ca)/, 'the broker wants a client certificate that it trusts'],
  [/self.signed certificate|unable to (verify the first|get local issuer)/, "the broker's certificate is not trusted"],
  [/certificate has expired/, "the broker's certificate has expired"],
  [/does not match certificate's/, "the broker's certificate is for another name"],
]

/** Names what an ACL denies, as exactly as kafkajs lets us. */
function denialOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined
  const { type, topic, resource = topic } = error as { type?: keyof typeof DENIALS; topic?: string; resource?: string }
  const kind = type && DENIALS[type]
  if (!kind) return denialOf(error.cause)
  return `Kafka's ACLs deny access to the ${kind}${resource ? ` ${resource}` : ''}`
}

export const isDenial = (error: unknown): error is Error => denialOf(error) !== undefined

/** What went wrong, in one line. kafkajs hides the reasons for a failed admin call in a list. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  if ('errors' in error && Array.isArray(error.errors)) return [...new Set(error.errors.map(reasonOf))].join('; ')
  if (error.name === 'StoreError' || error.message.startsWith('SASL')) return error.message
  return denialOf(error) ?? TLS_FAULTS.find(([pattern]) => pattern.test(error.message))?.[1] ?? error.message
}

/** Whether the broker answered with this error code, however often kafkajs has wrapped it. */
export function isKafkaError(error: unknown, type: string): boolean {
  return error instanceof Error && (('type' in error && error.type === type) || isKafkaError(error.cause, type))
}

export function unavailable(what: string, cause?: unknown): StoreError {
  return new StoreError('unavailable', cause === undefined ? what : `${what}: ${reasonOf(cause)}`, { cause })
}
