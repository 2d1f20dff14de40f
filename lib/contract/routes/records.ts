import { listOf, model } from '@/lib/contract/models/model'
import { CONNECTOR, ok, type Routes } from '@/lib/contract/route'
import {
  MAX_RECORDS,
  recordsPageSchema,
  recordsQuerySchema,
  recordViewSchema,
  taskTraceSchema,
} from '@/lib/contract/schemas/records'

model('TopicRecord', "A committed record of a connector's topic.", recordViewSchema, {
  timestamp: 'Null if it has none.',
  value: 'JSON as it was written, decoded formats as JSON, and bytes in hex. Null is a tombstone.',
  format: "The value's.",
  headers: 'In their order, with repeats.',
  valueSize: 'In bytes, as Kafka holds it.',
  cut: 'The parts that are too large to be given whole.',
  problem: 'Why the value could not be decoded, if so.',
})

const page = model('RecordPage', "A page of a connector's records.", recordsPageSchema, {
  items: 'Newest first: by offset within a partition, and by timestamp between partitions.',
  topics:
    "All of the connector's topics. `partitions` is null for one that was not read, and `problem` says why it cannot be.",
  older: 'The `cursor` of the page before this one. Null at the start of the topics.',
  newer: 'The `cursor` of what comes after this page, now or later. Poll with it to follow.',
  caughtUp: 'True if there is nothing newer yet.',
  notes: 'What was skipped or left out, in sentences.',
})

export const recordRoutes = {
  getRecords: {
    method: 'GET',
    path: `${CONNECTOR}/records`,
    summary: "Read the records of a connector's topics",
    details:
      'It gives the latest ones, unless `offset`, `time` or `cursor` says otherwise. It joins no group and moves no offset. The audit trail gets one event for a visit.',
    who: 'records',
    query: recordsQuerySchema,
    notes: {
      topic: "One of the connector's topics. By default, all that the caller may see.",
      partition: 'It needs `topic`, unless the connector has only one.',
      offset: 'Starts at this offset, in `partition` or else in each.',
      time: 'Starts at this time: ISO 8601 with a zone, or epoch milliseconds.',
      cursor: "An earlier page's `older` or `newer`. It replaces the parameters above.",
      limit: `50 by default, and at most ${MAX_RECORDS}.`,
    },
    example: { query: { limit: '10' } },
    answers: ok('A page.', page),
    problems: {
      409: "Kafka's ACLs do not let Patchbay read the topic, or it is on a Kafka cluster that the settings do not have.",
      422: "The topic is not this connector's, or it has no such partition.",
      429: 'The caller has too many reads under way.',
    },
  },
  getTraces: {
    method: 'GET',
    path: `${CONNECTOR}/traces`,
    summary: "Read the failed tasks' traces in full",
    details:
      "A connector's own `tasks` lack the messages that may quote a record. These come from Connect with their messages, scrubbed of known secrets. The audit trail gets one event for a visit.",
    who: 'records',
    answers: ok('One for each failed task.', listOf(taskTraceSchema)),
    problems: { 409: 'Connect does not have the connector.', 429: 'The caller has too many reads under way.' },
  },
} as const satisfies Routes
