import type { Card, Rule } from '@/lib/domain/catalog/card'
import { fixed, inSection, SINK_TOPICS, TASKS, TASKS_RULE, TOPICS_TO_READ, TRANSFORMS } from './common'
import { choiceField, secretField, switchField, textField } from './fields'
import { format } from './format'

const FORMAT = format('Read from', ['json-schemas'])
const ROUTER = 'transforms.tableName'

/**
 * The routers that cut a topic's name down to a table's, by choice. The plugin's own `${source.table}` would drop
 * every record that is not Debezium's, and only log it.
 */
export const TABLE_ROUTERS = {
  table: { [`${ROUTER}.regex`]: '.*\\.([^.]+)', [`${ROUTER}.replacement`]: '$1' },
  'schema-table': { [`${ROUTER}.regex`]: '.*\\.([^.]+\\.[^.]+)', [`${ROUTER}.replacement`]: '$1' },
}

const ROUTED = { naming: Object.keys(TABLE_ROUTERS) }

const NAMING_RULES: Rule[] = [
  { key: 'transforms', items: ['tableName'], when: ROUTED },
  { key: `${ROUTER}.type`, value: `${TRANSFORMS}.RegexRouter`, when: ROUTED },
  ...Object.entries(TABLE_ROUTERS).flatMap(([naming, router]) => fixed(router, { naming: [naming] })),
]

/** Hibernate fills in `${name}` from the worker's system properties. A reference has a colon, and is resolved before. */
export const NO_PLACEHOLDER = {
  regex: '^(?![^]*\\$\\{(?![^}]*:))',
  message: 'The plugin would take "${" for a placeholder, and drop it. Use a login without those two characters.',
}

const BY_KEY = { 'insert.mode': 'upsert', 'primary.key.mode': 'record_key' }
const MODES = {
  mirror: { ...BY_KEY, 'delete.enabled': 'true' },
  upsert: { ...BY_KEY, 'delete.enabled': 'false' },
  insert: { 'insert.mode': 'insert', 'primary.key.mode': 'none', 'delete.enabled': 'false' },
}

export const jdbcSink: Card = {
  id: 'debezium-jdbc-sink',
  title: 'Debezium JDBC sink',
  summary: 'Keep tables of a relational database in step with topics: inserts, updates and deletes.',
  family: 'Debezium',
  direction: 'sink',
  keywords: ['postgres', 'mysql', 'mariadb', 'sql server', 'oracle', 'db2', 'database', 'cdc', 'copy', 'upsert'],
  fields: [
    TOPICS_TO_READ,
    FORMAT.field,
    ...inSection(
      'Database',
      textField('url', 'JDBC URL', {
        required: 'always',
        placeholder: 'jdbc:postgresql://db.example.com:5432/reporting',
        help: 'For PostgreSQL, MySQL, MariaDB, SQL Server, Oracle or Db2. It may end in options, such as ?sslmode=require.',
        pattern: {
          regex: '^jdbc:[a-z][\\w-]*:[^\\s]+$',
          message: 'Use a JDBC URL such as jdbc:postgresql://host:5432/database. Write a space in a name as %20.',
        },
      }),
      textField('user', 'User name', {
        required: 'always',
        pattern: NO_PLACEHOLDER,
        help: 'Needs to insert, update and delete, and to create and alter tables if the connector is to do that.',
      }),
      secretField('password', 'Password', { required: 'form', pattern: NO_PLACEHOLDER }),
    ),
    ...inSection(
      'Write',
      choiceField('naming', 'Table names', {
        required: 'form',
        initial: 'table',
        choices: [
          { value: 'table', label: "The source's table", help: 'The topic shop.public.orders fills orders.' },
          {
            value: 'schema-table',
            label: "The source's schema and table",
            help: 'The topic shop.public.orders fills public_orders.',
          },
          { value: 'topic', label: 'The whole topic', help: 'The topic shop.public.orders fills shop_public_orders.' },
        ],
      }),
      choiceField('mode', 'Each record', {
        required: 'form',
        initial: 'mirror',
        choices: [
          {
            value: 'mirror',
            label: 'Inserts, updates or deletes the row with its key',
            help: "The source's table needs a primary key. A record that arrives twice does no harm.",
          },
          { value: 'upsert', label: 'Inserts or updates the row with its key', help: 'Deleted rows stay.' },
          {
            value: 'insert',
            label: 'Inserts a new row',
            help: 'For records without a key. An update adds a row, and so does a record that a restart repeats.',
          },
          {
            value: 'other',
            label: 'As "Other keys" say',
            help: 'Set insert.mode, primary.key.mode and delete.enabled.',
          },
        ],
        resets: '^(insert\\.mode|primary\\.key\\.mode|delete\\.enabled)$',
      }),
      choiceField('evolution', 'Missing tables and columns', {
        initial: 'basic',
        choices: [
          { value: 'basic', label: 'Create them', help: 'No column is ever dropped, or given another type.' },
          { value: 'none', label: 'Fail' },
        ],
      }),
    ),
    textField('tableFormat', 'Table name format', {
      placeholder: '${topic}',
      help: '${topic} stands for the name chosen above, as in reporting.${topic}. Without it, all topics fill one table.',
      pattern: {
        regex: '^([\\w.-]|\\$\\{(topic|source\\.\\w+)\\})+$',
        message: 'Use letters, digits, underscores, dashes and ${topic}, with a dot after a schema.',
      },
    }),
    switchField('quote', 'Quote names', {
      initial: 'true',
      help: 'Keeps their case, and allows names such as "order". Turn it off for Oracle or Db2 tables in upper case.',
    }),
    TASKS,
  ],
  bindings: [
    {
      id: 'debezium',
      class: 'io.debezium.connector.jdbc.JdbcSinkConnector',
      artifact: 'io.debezium:debezium-connector-jdbc',
      // Earlier releases ignore `collection.name.format`, and would fill other tables than the form names.
      major: { from: 3 },
      notes: [
        'Saving does not check the password. A wrong one shows in a trial, or as a failed task.',
        'A row that the database rejects stops the task: the plugin writes no dead letter for it.',
      ],
      clues: {
        ...FORMAT.clues,
        naming: [...Object.entries(TABLE_ROUTERS).map(([value, config]) => ({ value, config })), { value: 'topic' }],
        mode: [...Object.entries(MODES).map(([value, config]) => ({ value, config })), { value: 'other' }],
      },
      rules: [
        SINK_TOPICS,
        TASKS_RULE,
        { key: 'connection.url', field: 'url' },
        { key: 'connection.username', field: 'user' },
        { key: 'connection.password', field: 'password' },
        { key: 'schema.evolution', field: 'evolution' },
        { key: 'collection.name.format', field: 'tableFormat' },
        { key: 'quote.identifiers', field: 'quote' },
        ...FORMAT.rules,
        ...NAMING_RULES,
        ...Object.entries(MODES).flatMap(([mode, config]) => fixed(config, { mode: [mode] })),
        ...fixed({
          // A task uses one connection. The plugin's pool would open 5, and then 32.
          'connection.pool.min_size': '1',
          'connection.pool.acquire_increment': '1',
          // Lets PostgreSQL read text into a column of another type, such as a decimal into numeric.
          'hibernate.connection.stringtype': 'unspecified',
        }),
      ],
    },
  ],
}
