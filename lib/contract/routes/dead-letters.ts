import { z } from 'zod'
import { listOf, model } from '@/lib/contract/models/model'
import { CONNECTOR, ok, type Routes } from '@/lib/contract/route'
import {
  deadLetterFilterSchema,
  deadLetterPageSchema,
  deadLetterQuerySchema,
  deadLetterSchema,
  markingSchema,
} from '@/lib/contract/schemas/dead-letters'

const deadLetter = model('DeadLetter', 'A record that a sink failed on.', deadLetterSchema, {
  topic: 'With `partition` and `offset`, its place in the original topic. Null without error headers.',
  subscribed: 'False if the sink does not read `topic`: its config has changed, or the headers are forged.',
  failedAt: 'Such as `value.converter` or `transforms.ALIAS`. Several, if steps share the class that failed.',
  message: "Only the exception's class, for a caller who may not see content.",
  attempts: 'How often Connect has written it.',
  progress:
    '`skipped`: the sink went on without it. `waiting`: the sink tries it again at a restart. `passed`: the sink stops at errors and has moved past it, so it was delivered unless someone skipped it.',
  withheld: 'Why its content is missing, if so.',
})

const page = model('DeadLetterPage', "A sink's dead letters by cause, and one page of them.", deadLetterPageSchema, {
  total: 'How many have this `status`, whatever their cause. Null if that is not known.',
  upperBound: '`total` comes from offsets, since Patchbay may not read the topic.',
  partial: 'Only the newest part of the topic was read, so there may be more than `total`.',
  causes: 'The 20 most frequent.',
  next: 'The `cursor` of the next page.',
  through: 'Give it to a mark, which then leaves out whatever has arrived since.',
})

const FILTER_NOTES = { status: '`open` ones are not dealt with.', cause: 'The `id` of a cause.' }
const NO_SINK = 'There is no such connector, or it is not a sink.'

export const deadLetterRoutes = {
  listDeadLetters: {
    method: 'GET',
    path: `${CONNECTOR}/dead-letters`,
    summary: "List a sink's dead letters",
    details: 'Content is given only to those who may see the records, and their look is audited.',
    who: 'anyone',
    query: deadLetterQuerySchema,
    notes: FILTER_NOTES,
    answers: ok('The causes, and the newest dead letters.', page),
    problems: { 404: NO_SINK },
  },
  listStoppingRecords: {
    method: 'GET',
    path: `${CONNECTOR}/dead-letters/stopping`,
    summary: "Find the records that stopped a sink's tasks",
    details:
      '`unread` is set if a record has stopped a task, and Patchbay cannot show it: it does not read the dead-letter topic, or a database has rejected a row.',
    who: 'anyone',
    answers: ok(
      'One for each task that a record has stopped.',
      listOf(deadLetter).extend({ unread: z.literal(true).optional() }),
    ),
    problems: { 404: NO_SINK },
  },
  downloadDeadLetters: {
    method: 'GET',
    path: `${CONNECTOR}/dead-letters/download`,
    summary: "Download a sink's dead letters",
    details:
      "Each line is a JSON object, with the key, the value and the headers' values in base64. The connector's secrets are hidden in the exception's text.",
    who: 'editor',
    query: deadLetterFilterSchema,
    notes: FILTER_NOTES,
    answers: {
      200: { means: 'The file.', other: { 'application/x-ndjson': z.string() }, headers: ['Content-Disposition'] },
    },
    problems: { 404: NO_SINK, 409: 'The sink has no dead-letter topic that Patchbay can read.' },
  },
  markDeadLetters: {
    method: 'POST',
    path: `${CONNECTOR}/dead-letters/mark`,
    summary: 'Mark dead letters as dealt with',
    details: 'Give either `ids` or `through`. The records stay in their topic.',
    who: 'operator',
    body: markingSchema,
    notes: {
      through: 'From the list that the caller saw. It stands for all that the list counted.',
      cause: 'With `through`, only those of this cause.',
      dealtWith: 'False takes the mark away.',
    },
    example: { body: { ids: ['0-17'] } },
    answers: ok('How many have changed.', z.object({ changed: z.number() })),
    problems: { 404: NO_SINK, 409: 'The sink has no dead-letter topic, or not the one that was listed.' },
  },
} as const satisfies Routes
