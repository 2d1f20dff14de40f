import type { Card } from '@/lib/domain/catalog/card'
import { SERVER_ID } from '@/lib/domain/catalog/warnings/debezium'
import { choices, fixed, host, inSection, port, under } from './common'
import { DECIMALS, FORMAT, RECORD_RULES, SNAPSHOT, topicPrefix } from './debezium-records'
import { choiceField, numberField, secretField, textField } from './fields'

export const debeziumMySql: Card = {
  id: 'debezium-mysql-source',
  title: 'Debezium MySQL source',
  summary: 'Stream every insert, update and delete of MySQL tables into Kafka.',
  family: 'Debezium',
  direction: 'source',
  keywords: ['cdc', 'change data capture', 'database', 'binlog', 'replication', 'aurora'],
  fields: [
    ...inSection(
      'Database',
      host('hostname', 'db.example.com'),
      port('port', '3306'),
      textField('user', 'User name', {
        required: 'always',
        help: 'Needs SELECT, RELOAD, SHOW DATABASES, REPLICATION SLAVE and REPLICATION CLIENT.',
      }),
      secretField('password', 'Password', { required: 'form' }),
    ),
    ...inSection(
      'Capture',
      textField('tables', 'Tables', {
        required: 'form',
        placeholder: 'shop.orders,shop.customers',
        help: 'Each as database.table, or a regular expression for such names. Separate several with commas.',
      }),
      SNAPSHOT,
    ),
    topicPrefix('prefix.database.table'),
    FORMAT.field,
    DECIMALS,
    numberField('serverId', 'Server id', {
      min: 1,
      help: 'No other replica of the server may have it. Leave it empty, and Patchbay chooses one.',
    }),
    choiceField('ssl.mode', 'TLS mode', {
      help: 'Unless set, TLS is used where offered, and the certificate is not checked.',
      choices: choices('disabled', 'preferred', 'required', 'verify_ca', 'verify_identity'),
    }),
  ],
  bindings: [
    {
      id: 'debezium',
      class: 'io.debezium.connector.mysql.MySqlConnector',
      artifact: 'io.debezium:debezium-connector-mysql',
      notes: [
        'The server needs its binary log on, with binlog_format = ROW and binlog_row_image = FULL.',
        "It keeps the tables' definitions in the topic prefix.schema-history, and cannot restart without it.",
        "The first start holds a read lock on the server while it reads the tables' definitions.",
        'A connector that is idle for longer than the server keeps its binary log fails, and has to copy the tables again.',
      ],
      clues: FORMAT.clues,
      rules: [
        ...under('database.', 'hostname', 'port', 'user', 'password', 'ssl.mode'),
        { key: 'topic.prefix', field: 'topicPrefix', orKeys: ['database.server.name'] },
        { key: 'table.include.list', field: 'tables' },
        { key: 'snapshot.mode', field: 'snapshot' },
        { key: SERVER_ID, field: 'serverId' },
        ...RECORD_RULES,
        ...fixed({
          // Debezium would otherwise write the definitions of every table on the server to a topic named by the prefix.
          'include.schema.changes': 'false',
          // By default a BIGINT UNSIGNED past 2^63 arrives as a negative number.
          'bigint.unsigned.handling.mode': 'precise',
        }),
      ],
    },
  ],
}
