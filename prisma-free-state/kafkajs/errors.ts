/** Reads kafkajs's errors by their shape. It does not import kafkajs, so the web bundle can share the store's errors. */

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

/** Whether the broker answered with one of these error codes, however often kafkajs has wrapped it. */
export function isKafkaError(error: unknown, ...types: string[]): boolean {
  if (!(error instanceof Error)) return false
  const { type = '', errors = [], cause } = error as Error & { type?: string; errors?: unknown[] }
  return types.includes(type) || [cause, ...errors].some((inner) => isKafkaError(inner, ...types))
}

/** Whether the broker will not take a topic's settings. */
export const isConfigRefusal = (error: unknown): boolean =>
  isKafkaError(error, 'INVALID_CONFIG', 'POLICY_VIOLATION', 'INVALID_REQUEST')
