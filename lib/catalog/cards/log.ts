import type { Card } from '@/lib/catalog/card'
import { genericClass, kameletSink, NO_HEADERS, SINK_RULES, URI_SAFE } from './camel-classes'
import { choices, inSection, TASKS, TOPICS_TO_READ, under } from './common'

const NOTES = ["Everyone who can read the workers' logs can read these records."]

export const logSink: Card = {
  id: 'log-sink',
  title: 'Log sink',
  summary: "Print each record in the Connect worker's log, to see what a topic or a transform gives.",
  family: 'Camel',
  direction: 'sink',
  keywords: ['debug', 'print', 'console'],
  fields: [
    TOPICS_TO_READ,
    ...inSection(
      'Log as',
      {
        id: 'loggerName',
        label: 'Logger name',
        kind: 'text',
        initial: 'records',
        required: 'form',
        help: 'What to search the log for.',
        pattern: URI_SAFE,
      },
      {
        id: 'level',
        label: 'Level',
        kind: 'choice',
        initial: 'WARN',
        help: "Nothing is printed below the worker's own log level.",
        choices: choices('ERROR', 'WARN', 'INFO', 'DEBUG', 'TRACE', 'OFF'),
      },
    ),
    { id: 'multiline', label: 'Spread a record over several lines', kind: 'switch' },
    TASKS,
  ],
  bindings: [
    kameletSink('log-sink', { fields: ['loggerName', 'level', 'multiline'], notes: NOTES }),
    {
      ...genericClass('sink', 'log'),
      notes: NOTES,
      rules: [
        { key: 'camel.sink.component', value: 'log' },
        ...under('camel.sink.path.', 'loggerName'),
        ...under('camel.sink.endpoint.', 'level', 'multiline'),
        ...SINK_RULES,
        ...NO_HEADERS,
      ],
    },
  ],
}
