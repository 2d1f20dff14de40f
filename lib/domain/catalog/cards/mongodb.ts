import type { Binding, Card, CardField } from '@/lib/domain/catalog/card'
import { SKIP_TOMBSTONES } from './camel-delivery'
import {
  converters,
  fixed,
  inSection,
  SINK_TOPICS,
  STRING_CONVERTER,
  TASKS,
  TASKS_RULE,
  TOPICS_TO_READ,
  under,
} from './common'
import { topicPrefix } from './debezium-records'
import { choiceField, secretField, textField } from './fields'
import { CONVERTER_KEY, format } from './format'

const PLUGIN = 'com.mongodb.kafka.connect'

const plugin = (name: string): Pick<Binding, 'id' | 'class' | 'artifact'> => ({
  id: 'mongodb',
  class: `${PLUGIN}.${name}`,
  artifact: 'org.mongodb.kafka:mongo-kafka-connect',
})

const URI = secretField('uri', 'Connection string', {
  required: 'always',
  help: 'As in mongodb://user:password@db.example.com:27017/?authSource=admin. In the password, write % as %25, @ as %40, : as %3A and / as %2F.',
})

/** A source's names become part of a topic's. */
const SOURCE_NAME: CardField['pattern'] = {
  regex: '^[\\w.-]+$',
  message: 'This becomes part of a topic name, which holds only letters, digits, dots, dashes and underscores.',
}

/**
 * An update carries the whole document, since the sink cannot follow one that only shortens an array. Where the
 * document has been deleted since, MongoDB gives null, which fails the sink: this stage leaves the field out.
 */
const WHOLE_DOCUMENTS = {
  'change.stream.full.document': 'updateLookup',
  pipeline: JSON.stringify([{ $addFields: { fullDocument: { $ifNull: ['$fullDocument', '$$REMOVE'] } } }]),
}

const JSON_STYLES = `${PLUGIN}.source.json.formatter`

export const mongoSource: Card = {
  id: 'mongodb-source',
  title: 'MongoDB source',
  summary: 'Stream every insert, update and delete of MongoDB collections into Kafka.',
  family: 'MongoDB',
  direction: 'source',
  keywords: ['mongo', 'atlas', 'cdc', 'change stream', 'database', 'documents'],
  fields: [
    ...inSection(
      'Database',
      URI,
      textField('database', 'Database name', { required: 'form', placeholder: 'shop', pattern: SOURCE_NAME }),
      textField('collection', 'Collection', {
        placeholder: 'orders',
        help: 'Leave it empty for all of the database.',
        pattern: SOURCE_NAME,
      }),
      choiceField('startup', 'Documents that exist already', {
        initial: 'copy_existing',
        choices: [
          { value: 'copy_existing', label: 'Copy them once, then follow changes' },
          { value: 'latest', label: 'Skip them' },
        ],
      }),
    ),
    { ...topicPrefix(''), required: 'form', help: 'Each collection gets the topic prefix.database.collection.' },
    choiceField('jsonStyle', 'Format', {
      section: 'Write to',
      initial: `${JSON_STYLES}.ExtendedJson`,
      choices: [
        {
          value: `${JSON_STYLES}.ExtendedJson`,
          label: 'Extended JSON',
          help: 'Keeps every type, as in {"$numberLong": "7"}. The MongoDB sink restores the documents exactly.',
        },
        {
          value: `${JSON_STYLES}.SimplifiedJson`,
          label: 'Plain JSON',
          help: 'Easier for other readers. Ids, dates, decimals and bytes become text.',
        },
      ],
    }),
  ],
  bindings: [
    {
      ...plugin('MongoSourceConnector'),
      notes: [
        'The server must be a replica set or a sharded cluster. The user needs the role "read".',
        'A connector that is idle for longer than the oplog reaches back fails, and has to copy the documents again.',
      ],
      rules: [
        { key: 'connection.uri', field: 'uri' },
        ...under('', 'database', 'collection'),
        { key: 'startup.mode', field: 'startup' },
        { key: 'topic.prefix', field: 'topicPrefix' },
        { key: 'output.json.formatter', field: 'jsonStyle' },
        // The plugin writes JSON text itself, which JsonConverter would quote.
        ...converters(STRING_CONVERTER),
        // With the document's id as the key, its changes share a partition and so keep their order.
        ...fixed({ 'change.stream.document.key.as.key': 'true', ...WHOLE_DOCUMENTS }),
      ],
    },
  ],
}

const FORMAT = format('Read from')
const HANDLER = 'change.data.capture.handler'
const HANDLERS = {
  mongodb: { [HANDLER]: `${PLUGIN}.sink.cdc.mongodb.ChangeStreamHandler` },
  debezium: { [HANDLER]: `${PLUGIN}.sink.cdc.debezium.rdbms.RdbmsHandler` },
}

export const mongoSink: Card = {
  id: 'mongodb-sink',
  title: 'MongoDB sink',
  summary: "Store records as MongoDB documents, or keep collections in step with a database's changes.",
  family: 'MongoDB',
  direction: 'sink',
  keywords: ['mongo', 'atlas', 'database', 'documents', 'copy'],
  fields: [
    TOPICS_TO_READ,
    choiceField('records', 'The records are', {
      section: 'Read from',
      required: 'form',
      initial: 'documents',
      resets: CONVERTER_KEY,
      choices: [
        {
          value: 'documents',
          label: 'JSON documents',
          help: 'One with an _id replaces the stored one. One without is added, and again if a restart repeats it. A tombstone is skipped.',
        },
        { value: 'mongodb', label: 'Changes from a MongoDB source', help: 'Inserts, updates and deletes are applied.' },
        {
          value: 'debezium',
          label: "Changes from Debezium's PostgreSQL or MySQL source",
          help: 'Each row becomes a document, with its primary key as _id. Updates and deletes are applied.',
        },
      ],
    }),
    { ...FORMAT.field, when: { records: ['debezium'] } },
    ...inSection(
      'Write to',
      URI,
      textField('database', 'Database name', {
        required: 'always',
        placeholder: 'reporting',
        pattern: { regex: '^[^\\s/\\\\."$]+$', message: 'MongoDB allows no space, and none of / \\ . " $ here.' },
      }),
      textField('collection', 'Collection', {
        help: "Leave it empty to give each topic a collection of the topic's name.",
        pattern: { regex: '^[^$\\r\\n]+$', message: 'Use one line, without "$".' },
      }),
    ),
    TASKS,
  ],
  bindings: [
    {
      ...plugin('MongoSinkConnector'),
      notes: ['The user needs the role "readWrite".'],
      clues: {
        records: [...Object.entries(HANDLERS).map(([value, config]) => ({ value, config })), { value: 'documents' }],
        ...FORMAT.clues,
      },
      rules: [
        SINK_TOPICS,
        TASKS_RULE,
        { key: 'connection.uri', field: 'uri' },
        ...under('', 'database', 'collection'),
        ...Object.entries(HANDLERS).flatMap(([records, config]) => fixed(config, { records: [records] })),
        ...FORMAT.rules,
        // A tombstone would fail the task. A deletion comes as a change of its own.
        ...SKIP_TOMBSTONES,
        // The plugin parses text itself, and so keeps long numbers and MongoDB's own types.
        ...converters(STRING_CONVERTER).map((rule) => ({ ...rule, when: { records: ['documents', 'mongodb'] } })),
      ],
    },
  ],
}
