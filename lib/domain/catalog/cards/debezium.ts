import type { Card, CardField, Rule } from '@/lib/domain/catalog/card'
import { IDLE_SLOT } from '@/lib/domain/catalog/warnings/replication-slot'
import { choices, fixed, host, inSection, port, under } from './common'
import { FORMAT, RECORD_RULES, SNAPSHOT, topicPrefix } from './debezium-records'
import { RESELECT } from './debezium-reselect'
import { choiceField, secretField, textField } from './fields'

const identifier = (id: string, label: string, placeholder: string, help: string): CardField =>
  textField(id, label, {
    placeholder,
    help,
    required: 'form',
    pattern: { regex: '^[a-z0-9_]{1,63}$', message: 'Use up to 63 lower-case letters, digits and underscores.' },
  })

const workerFile = (id: string, label: string): CardField =>
  textField(id, label, { help: 'A path on every worker.', adminOnly: true })

/**
 * Text is the only mode that loses nothing. With `precise`, NaN is lost, and the JDBC sink creates a floating-point
 * column for a `numeric` that declares no precision.
 */
const DECIMALS = choiceField('decimals', 'Write decimals as', {
  section: 'Write to',
  initial: 'string',
  choices: [
    {
      value: 'string',
      label: 'Text, which is always exact',
      help: 'The JDBC sink fills a numeric column that exists, and creates a missing one as text.',
    },
    {
      value: 'precise',
      label: 'Decimals',
      help: 'The JDBC sink creates numeric(p, s) columns. For a numeric with no precision it creates one that rounds. Without schemas, they are bytes in base64.',
    },
    { value: 'double', label: 'Numbers, which may round' },
  ],
})

const RESELECT_RULES: Rule[] = [{ key: 'post.processors', items: ['reselect'] }, ...fixed(RESELECT)]

export const debeziumPostgres: Card = {
  id: 'debezium-postgresql-source',
  title: 'Debezium PostgreSQL source',
  summary: 'Stream every insert, update and delete of PostgreSQL tables into Kafka.',
  family: 'Debezium',
  direction: 'source',
  keywords: ['postgres', 'cdc', 'change data capture', 'database', 'replication'],
  fields: [
    ...inSection(
      'Database',
      host('hostname', 'db.example.com'),
      port('port', '5432'),
      textField('dbname', 'Database name', {
        required: 'always',
        placeholder: 'shop',
        pattern: {
          regex: '^[^?&+%]*$',
          message: 'Debezium puts this into a URL, so it cannot hold ? & + or %. Rename the database.',
        },
      }),
      textField('user', 'User name', {
        required: 'always',
        help: 'Needs REPLICATION. To create the publication, it must also own the tables and have CREATE on the database.',
      }),
      secretField('password', 'Password', { required: 'form' }),
    ),
    ...inSection(
      'Capture',
      textField('tables', 'Tables', {
        required: 'form',
        placeholder: 'public.orders,public.customers',
        help: 'Each as schema.table, or a regular expression for such names. Separate several with commas.',
      }),
      identifier(
        'slot',
        'Replication slot',
        'payments_orders',
        "Where the server keeps this connector's position. No other connector on the server may use it.",
      ),
      identifier(
        'publication',
        'Publication',
        'payments_orders',
        "The server's list of the tables to send. Give each connector its own.",
      ),
      SNAPSHOT,
    ),
    topicPrefix('prefix.schema.table'),
    FORMAT.field,
    DECIMALS,
    choiceField('createPublication', 'Create the publication', {
      initial: 'filtered',
      choices: [
        { value: 'filtered', label: 'For the tables above' },
        {
          value: 'all_tables',
          label: 'For all tables',
          help: 'Needs a superuser, and blocks updates to every table without a primary key.',
        },
        { value: 'disabled', label: 'No, it exists' },
      ],
    }),
    choiceField('sslmode', 'TLS mode', {
      help: 'Unless set, TLS is used where offered, and the certificate is not checked.',
      choices: choices('disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'),
    }),
    workerFile('sslrootcert', 'Root certificate file'),
    workerFile('sslcert', 'Client certificate file'),
    workerFile('sslkey', 'Client key file'),
  ],
  bindings: [
    {
      id: 'debezium',
      class: 'io.debezium.connector.postgresql.PostgresConnector',
      artifact: 'io.debezium:debezium-connector-postgres',
      notes: [
        'The server needs wal_level = logical.',
        IDLE_SLOT,
        'Deleting the connector leaves its slot behind: drop it with pg_drop_replication_slot.',
      ],
      clues: FORMAT.clues,
      rules: [
        ...under('database.', 'hostname', 'port', 'dbname', 'user', 'password'),
        ...under('database.', 'sslmode', 'sslrootcert', 'sslcert', 'sslkey'),
        { key: 'topic.prefix', field: 'topicPrefix', orKeys: ['database.server.name'] },
        { key: 'table.include.list', field: 'tables' },
        { key: 'slot.name', field: 'slot' },
        { key: 'publication.name', field: 'publication' },
        { key: 'publication.autocreate.mode', field: 'createPublication' },
        { key: 'snapshot.mode', field: 'snapshot' },
        ...RECORD_RULES,
        ...RESELECT_RULES,
        // As a number, an interval would count every month as equally long, and lose its fractions of a second.
        ...fixed({ 'plugin.name': 'pgoutput', 'interval.handling.mode': 'string' }),
      ],
    },
  ],
}
