import type { Card, CardField } from '@/lib/domain/catalog/card'
import { kameletSink, kameletSource, withRules, type KameletPart } from './camel-classes'
import { host, inSection, interval, port, TASKS, TOPIC_TO_WRITE, TOPICS_TO_READ } from './common'
import { multilineField, secretField, textField } from './fields'
import { AFTER_EACH_ROW, DELIVERY, deliveryClues, EXACT_DECIMALS, ISO_DATES } from './sql-kamelets'

const DATABASE = inSection(
  'Database',
  host('serverName', 'db.example.com'),
  port('serverPort', '5432'),
  textField('databaseName', 'Database name', { required: 'always', placeholder: 'shop' }),
  textField('username', 'User name', { required: 'always' }),
  secretField('password', 'Password', { required: 'always' }),
)

const DATABASE_PART: KameletPart = { fields: DATABASE.map(({ id }) => id) }

/** Camel would load a statement that starts with `file:` or `classpath:` from the worker. */
const SQL: CardField['pattern'] = { regex: '^(?!\\w+:)', message: 'Write the SQL itself, not where to find it.' }

export const postgresSource: Card = {
  id: 'postgresql-source',
  title: 'PostgreSQL query source',
  summary: 'Run a query at a steady interval, and write each row to a topic as JSON.',
  family: 'Camel',
  direction: 'source',
  keywords: ['postgres', 'sql', 'jdbc', 'database', 'poll'],
  fields: [
    ...DATABASE,
    ...inSection(
      'Read',
      multilineField('query', 'Query', {
        required: 'always',
        placeholder: 'SELECT * FROM outbox WHERE NOT sent',
        help: 'Times are cut to milliseconds. Select a column as text, such as created::text, to keep all of it.',
        pattern: SQL,
      }),
      DELIVERY,
      {
        id: 'consumedQuery',
        ...AFTER_EACH_ROW,
        placeholder: 'UPDATE outbox SET sent = true WHERE id = :#id',
        pattern: SQL,
      },
      interval('delay'),
    ),
    TOPIC_TO_WRITE,
  ],
  bindings: [
    withRules(
      kameletSource('postgresql-source', DATABASE_PART, {
        fields: ['query', 'consumedQuery', 'delay'],
        clues: deliveryClues('consumedQuery'),
        notes: ['To follow every insert, update and delete, use the Debezium PostgreSQL card.'],
      }),
      ISO_DATES,
    ),
  ],
}

export const postgresSink: Card = {
  id: 'postgresql-sink',
  title: 'PostgreSQL sink',
  summary: 'Run an SQL statement for each record, with its JSON fields as parameters.',
  family: 'Camel',
  direction: 'sink',
  keywords: ['postgres', 'sql', 'jdbc', 'database', 'insert'],
  fields: [
    TOPICS_TO_READ,
    ...DATABASE,
    multilineField('query', 'Statement', {
      section: 'Write',
      required: 'always',
      placeholder: 'INSERT INTO orders (id, amount) VALUES (:#id, :#amount) ON CONFLICT DO NOTHING',
      help: ":#name stands for that field of the record's JSON. Text for a time, a UUID or JSON needs a cast: CAST(:#at AS timestamptz).",
      pattern: SQL,
    }),
    TASKS,
  ],
  bindings: [
    withRules(
      kameletSink('postgresql-sink', DATABASE_PART, {
        fields: ['query'],
        notes: ['A record can arrive twice after a restart, so write a statement that is safe to repeat.'],
      }),
      EXACT_DECIMALS,
    ),
  ],
}
