import { expect, it } from 'vitest'
import { failureKind, rootCause, shortenTrace } from './trace'

const frames = '\tat org.example.Task.run(Task.java:1)\n'.repeat(200)
const TRACE = `org.apache.kafka.connect.errors.ConnectException: Failed to start\n${frames}Caused by: java.net.ConnectException: Refused by db\n${frames}\tSuppressed: java.io.IOException: Closed\n\tCaused by: java.io.EOFException\n`

it('gives the innermost exception, and none that was suppressed', () => {
  expect([rootCause(TRACE), failureKind(TRACE)]).toEqual(['ConnectException: Refused by db', 'ConnectException'])
})

it('never takes a message for the kind of a failure', () => {
  expect(failureKind('my.Password: is wrong')).toBe('Unknown failure')
  expect(failureKind('java.lang.IllegalStateException: a\nCaused by: hunter2')).toBe('IllegalStateException')
})

it.each([2000, 150])('keeps the root cause when it cuts a trace to %i characters', (limit) => {
  const short = shortenTrace(TRACE, limit)
  expect(short.length).toBeLessThanOrEqual(limit + 1)
  expect(rootCause(short)).toBe(rootCause(TRACE))
})
