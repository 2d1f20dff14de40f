import type { Card, Rule } from '@/lib/domain/catalog/card'
import { genericClass, kameletClass, NO_HEADERS } from './camel-classes'
import {
  choices,
  converters,
  inSection,
  SINK_TOPICS,
  STRING_CONVERTER,
  TASKS,
  TASKS_RULE,
  TOPICS_TO_READ,
  under,
} from './common'
import { choiceField, switchField, textField } from './fields'

const NOTES = ["Everyone who can read the workers' logs can read these records."]

/** Unlike other sinks, this one writes text, can show a tombstone as an empty body, and has no write to retry. */
const RULES: Rule[] = [SINK_TOPICS, TASKS_RULE, ...converters(STRING_CONVERTER), ...NO_HEADERS]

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
      textField('loggerName', 'Logger name', {
        initial: 'records',
        required: 'form',
        help: 'What to search the log for.',
      }),
      choiceField('level', 'Level', {
        initial: 'WARN',
        help: "Nothing is printed below the worker's own log level.",
        choices: choices('ERROR', 'WARN', 'INFO', 'DEBUG', 'TRACE', 'OFF'),
      }),
    ),
    switchField('multiline', 'Spread a record over several lines'),
    TASKS,
  ],
  bindings: [
    {
      ...kameletClass('log-sink'),
      notes: NOTES,
      rules: [...under('camel.kamelet.log-sink.', 'loggerName', 'level', 'multiline'), ...RULES],
    },
    {
      ...genericClass('sink', 'log'),
      notes: NOTES,
      rules: [
        { key: 'camel.sink.component', value: 'log' },
        ...under('camel.sink.path.', 'loggerName'),
        ...under('camel.sink.endpoint.', 'level', 'multiline'),
        ...RULES,
      ],
    },
  ],
}
