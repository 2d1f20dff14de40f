import { expect, it } from 'vitest'
import { failureHint } from './hints'

it.each([
  ['org.postgresql.util.PSQLException: FATAL: password authentication failed for user "a"', 'credentials'],
  ['org.apache.kafka.common.errors.TopicAuthorizationException: Not authorized to access topics: [a]', 'ACL'],
  ['java.net.ConnectException: Connection refused', 'cannot reach'],
  ['org.apache.kafka.common.errors.SerializationException: Unknown magic byte!', 'converter'],
  ['org.apache.kafka.common.errors.TimeoutException: Topic a not present in metadata after 60000 ms.', 'topic'],
  ['java.nio.file.NoSuchFileException: /a/b', 'folder'],
])('has a hint for %s', (cause, word) => {
  expect(failureHint(`org.apache.kafka.connect.errors.ConnectException: Failed\nCaused by: ${cause}`)).toContain(word)
})

it("takes no hint from a frame, nor from Connect's own ConnectException", () => {
  const trace = 'org.apache.kafka.connect.errors.ConnectException: Odd\n\tat a.LoginException.make(A.java:1)'
  expect(failureHint(trace)).toBeUndefined()
})
