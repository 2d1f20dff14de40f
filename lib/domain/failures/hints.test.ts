import { expect, it } from 'vitest'
import { failureHint, isRejectedRow } from './hints'

it.each([
  ['org.postgresql.util.PSQLException: FATAL: password authentication failed for user "a"', 'credentials'],
  ['org.apache.kafka.common.errors.TopicAuthorizationException: Not authorized to access topics: [a]', 'ACL'],
  ['java.net.ConnectException: Connection refused', 'cannot reach'],
  ['org.apache.kafka.common.errors.SerializationException: Unknown magic byte!', 'converter'],
  ['org.apache.kafka.common.errors.TimeoutException: Topic a not present in metadata after 60000 ms.', 'topic'],
  ['java.nio.file.NoSuchFileException: /a/b', 'folder'],
  ['java.sql.SQLException: Could not find table: orders', 'target table does not exist'],
  ['java.sql.SQLException: Cannot alter table orders because schema evolution is disabled', 'lacks a column'],
  ['io.debezium.DebeziumException: No table filters found for filtered publication shop', 'No listed table exists'],
  [
    `org.hibernate.exception.DataException: Error executing work [Batch entry 0 INSERT INTO "public"."t" ("id","v") VALUES (('1'::int4),('Forbidden'))`,
    'rejects a row',
  ],
  ['org.hibernate.exception.ConstraintViolationException: Error executing work [Batch entry 0 INSERT', 'rejects a row'],
  [
    'org.postgresql.util.PSQLException: ERROR: there is no unique or exclusion constraint matching the ON CONFLICT specification',
    'no primary key',
  ],
  [
    'org.apache.kafka.connect.errors.DataException: JsonConverter with schemas.enable requires "schema" and "payload" fields',
    'expects schemas',
  ],
  [
    "org.apache.kafka.connect.errors.ConnectException: Configured primary key mode 'record_key' cannot have null schema",
    'key with a schema',
  ],
])('has a hint for %s', (cause, word) => {
  expect(failureHint(`org.apache.kafka.connect.errors.ConnectException: Failed\nCaused by: ${cause}`)).toContain(word)
})

it("takes no hint from a frame, nor from Connect's own ConnectException", () => {
  const trace = 'org.apache.kafka.connect.errors.ConnectException: Odd\n\tat a.LoginException.make(A.java:1)'
  expect(failureHint(trace)).toBeUndefined()
})

it.each([
  ['io.debezium.connector.jdbc.JdbcSinkConnectorTask', 'ConstraintViolationException', true],
  ['io.debezium.connector.jdbc.JdbcSinkConnectorTask', 'DataException', true],
  ['io.debezium.connector.jdbc.JdbcSinkConnectorTask', 'JDBCConnectionException', false],
  ['io.debezium.connector.jdbc.JdbcSinkConnectorTask', 'SQLGrammarException', false],
  ['com.example.OtherSinkTask', 'DataException', false],
])('a failure of %s with %s is a rejected row: %s', (task, cause, expected) => {
  const trace = `org.apache.kafka.connect.errors.ConnectException: Failed\n\tat ${task}.put(Task.java:1)\nCaused by: org.hibernate.exception.${cause}: No`
  expect(isRejectedRow(trace)).toBe(expected)
})
