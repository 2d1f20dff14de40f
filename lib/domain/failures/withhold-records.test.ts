import { expect, test } from 'vitest'
import { rootCause } from './trace'
import { WITHHELD, withholdRecords } from './withhold-records'

const frame = (method: string) => `\tat org.apache.kafka.connect.runtime.${method}(Worker.java:1)`
const traceOf = (cause: string, method = 'WorkerSinkTask.execute') =>
  [
    'org.apache.kafka.connect.errors.ConnectException: Tolerance exceeded in error handler',
    frame(method),
    '\tat java.base/java.lang.Thread.run(Thread.java:840)',
    `Caused by: ${cause}`,
    '\tat com.acme.Plugin.put(Plugin.java:7)',
    '\t... 14 more',
  ].join('\n')

test.each([
  [
    `com.fasterxml.jackson.core.JsonParseException: Unrecognized token 'MARKER': was expecting (JSON String)\n at [Source: (byte[])"MARKER"; line: 1]`,
    `JsonParseException: Unrecognized token ${WITHHELD}`,
  ],
  [
    'a.b.DataException: Timestamp missing on record: SinkRecord{value=Struct{card=MARKER}}',
    `DataException: ${WITHHELD}`,
  ],
  [
    'java.lang.NumberFormatException: For input string: "MARKER"',
    `NumberFormatException: For input string ${WITHHELD}`,
  ],
  [
    'org.postgresql.util.PSQLException: ERROR: null value in column "email" of relation "users" violates not-null constraint\n  Detail: Failing row contains (1, MARKER).',
    `PSQLException: null value in column "email" of relation "users" … violates not-null constraint ${WITHHELD}`,
  ],
  [
    `java.sql.BatchUpdateException: Batch entry 0 INSERT INTO t VALUES ('MARKER') was aborted: ERROR: duplicate key value violates unique constraint "t_pkey"\n  Detail: Key (id)=(MARKER) already exists.`,
    `BatchUpdateException: violates unique constraint "t_pkey" ${WITHHELD}`,
  ],
  [
    'org.apache.camel.http.base.HttpOperationFailedException: HTTP operation failed invoking http://127.0.0.1/MARKER with statusCode: 400 and body MARKER',
    `HttpOperationFailedException: HTTP operation failed … with statusCode: 400 ${WITHHELD}`,
  ],
  ['com.acme.AcmeException: MARKER is no good', `AcmeException: ${WITHHELD}`],
  [
    'com.acme.AcmeException: x\nCaused by: java.net.ConnectException: MARKER\n\tat MARKER today',
    `AcmeException: ${WITHHELD}`,
  ],
  [`com.acme.AcmeException: MARKER\n${frame('WorkerSinkTask.initializeAndStart')}`, `AcmeException: ${WITHHELD}`],
  ['java.net.UnknownHostException: db.internal', 'UnknownHostException: db.internal'],
  ['java.lang.NullPointerException', 'NullPointerException'],
])('a running task keeps of %j only its class and known words', (cause, expected) => {
  const kept = withholdRecords(traceOf(cause))
  expect(rootCause(kept)).toBe(expected)
  expect(kept).not.toContain('MARKER')
  expect(kept).toContain(traceOf('').split('Caused by')[0])
  expect(kept).toContain('\tat com.acme.Plugin.put(Plugin.java:7)\n\t... 14 more')
})

test('a task that failed to start keeps its whole trace', () => {
  const trace = traceOf('com.acme.AcmeException: No such table: users', 'WorkerSinkTask.initializeAndStart')
  expect(withholdRecords(trace)).toBe(trace)
})

test('suppressed exceptions, and text that is no trace, lose their words too', () => {
  const suppressed = `${traceOf('a.BException')}\n\tSuppressed: a.CException: MARKER\n\t\tat a.B.c(B.java:1)`
  expect(withholdRecords(suppressed)).toContain(`\tSuppressed: a.CException: ${WITHHELD}\n\t\tat a.B.c`)
  expect(withholdRecords('MARKER')).toBe(WITHHELD)
})
