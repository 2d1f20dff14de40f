import pino from 'pino'
import { expect, test } from 'vitest'
import { lostRace, notAttempted, Problem } from '@/lib/base/problem'
import { problemResponse } from './problem-response'

test.each([
  [notAttempted('Kafka Connect does not answer.'), 503, 'not-attempted'],
  [new Problem('unavailable', 'The restart may or may not happen.'), 503, undefined],
  [lostRace(), 409, undefined],
])('%s answers %i with the reason %s', async (problem, status, reason) => {
  const response = problemResponse(problem, pino({ level: 'silent' }))
  expect([response.status, (await response.json()).reason]).toEqual([status, reason])
})
