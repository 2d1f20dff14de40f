import type { Card, CardField } from '@/lib/domain/catalog/card'
import { kameletSink, kameletSource, keyFromHeader, uriPart, withRules } from './camel-classes'
import { fixed, inSection, TASKS, TOPIC_TO_WRITE, TOPICS_TO_READ } from './common'
import { choiceField, textField } from './fields'
import { KEY_OR_WORKER_PART, KEY_PART, keyFile, keyOrWorker, PROJECT, PROJECT_PART } from './google-login'
import { EXACT_DECIMALS } from './sql-kamelets'

/** The Kamelet has no properties for these options, but its endpoint starts as a copy of the component's. */
const STORAGE = 'camel.component.google-storage'

const bucket = (id: string, label: string, placeholder: string): CardField =>
  textField(id, label, {
    placeholder,
    pattern: {
      regex: '^[a-z0-9][a-z0-9._-]*$',
      message: "Use the bucket's name, without gs://: lower-case letters, digits, dots, dashes and underscores.",
    },
  })

const BUCKET: CardField = { ...bucket('bucketNameOrArn', 'Bucket', 'acme-orders'), required: 'always' }

export const storageSource: Card = {
  id: 'google-storage-source',
  title: 'Google Cloud Storage source',
  summary: 'Read the objects of a Cloud Storage bucket into Kafka, one record for each.',
  family: 'Google',
  direction: 'source',
  keywords: ['gcp', 'gcs', 'bucket', 'files', 'camel'],
  fields: [
    ...inSection(
      'Read from',
      BUCKET,
      textField('prefix', 'Name prefix', { placeholder: 'incoming/' }),
      choiceField('deleteAfterRead', 'After reading', {
        required: 'form',
        help: 'The connector keeps no position, so neither choice is harmless. An object that stays is written to Kafka again twice a second. One that is removed is gone for other readers too, and a failure can lose it unless the plugin has camel-management or you name an archive.',
        choices: [
          { value: 'true', label: 'Remove the object' },
          { value: 'false', label: 'Keep it, and repeat it without end' },
        ],
      }),
      {
        ...bucket('archive', 'Archive bucket', 'acme-orders-done'),
        help: 'Another bucket, which must exist. Each object is copied there before it is removed.',
        when: { deleteAfterRead: ['true'] },
      },
    ),
    ...keyOrWorker('Storage Admin'),
    TOPIC_TO_WRITE,
    textField('filter', 'Name pattern', { placeholder: '.*\\.json', help: 'A regular expression for the whole name.' }),
  ],
  bindings: [
    withRules(
      kameletSource('google-storage-source', KEY_OR_WORKER_PART, {
        fields: ['bucketNameOrArn', 'prefix', 'deleteAfterRead', 'filter'],
        notes: [
          "An object's name becomes the record's key. It may be written more than once before it is removed.",
          'An object must fit in one Kafka record: about 1 MB, unless the topic and the worker allow more.',
        ],
      }),
      keyFromHeader('CamelGoogleCloudStorageObjectName'),
      { key: `${STORAGE}.destinationBucket`, field: 'archive' },
      ...fixed({ [`${STORAGE}.moveAfterRead`]: 'true' }, { archive: 'set' }),
      // A folder would become an empty record, and be removed.
      { key: `${STORAGE}.includeFolders`, value: 'false' },
    ),
  ],
}

export const storageSink: Card = {
  id: 'google-storage-sink',
  title: 'Google Cloud Storage sink',
  summary: 'Store each record as an object in a Cloud Storage bucket.',
  family: 'Google',
  direction: 'sink',
  keywords: ['gcp', 'gcs', 'bucket', 'files', 'archive', 'camel'],
  fields: [TOPICS_TO_READ, ...inSection('Write to', BUCKET), ...keyOrWorker('Storage Admin'), TASKS],
  bindings: [
    kameletSink('google-storage-sink', KEY_OR_WORKER_PART, {
      fields: ['bucketNameOrArn'],
      notes: ['Each record becomes an object of its own, with a generated name.'],
    }),
  ],
}

export const bigQuerySink: Card = {
  id: 'google-bigquery-sink',
  title: 'Google BigQuery sink',
  summary: 'Insert JSON records as rows of a BigQuery table.',
  family: 'Google',
  direction: 'sink',
  keywords: ['gcp', 'warehouse', 'analytics', 'camel'],
  fields: [
    TOPICS_TO_READ,
    ...inSection(
      'Write to',
      { ...PROJECT, help: "The service account's own project: this plugin writes to no other." },
      {
        ...uriPart('dataset', 'Dataset', 'sales'),
        pattern: { regex: '^\\w+$', message: "Use the dataset's name alone: letters, digits and underscores." },
      },
      {
        ...uriPart('table', 'Table', 'orders'),
        pattern: {
          regex: '^[\\w \\u00c0-\\uffff-]+$',
          message: "Use the table's name alone: letters, digits, underscores, dashes and spaces.",
        },
      },
    ),
    keyFile('BigQuery Data Editor'),
    TASKS,
  ],
  bindings: [
    withRules(
      kameletSink('google-bigquery-sink', PROJECT_PART, KEY_PART, {
        fields: ['dataset', 'table'],
        notes: [
          "Create the table first. A record's value is a JSON object whose names are the table's columns, or an array of such objects.",
          'A row that BigQuery refuses fails the task, unless it skips failed records into a dead-letter topic.',
        ],
      }),
      EXACT_DECIMALS,
    ),
  ],
}

export const FUNCTIONS_FAULT =
  "This plugin calls a function through an API that Google allows for testing only, with a small quota. Use the Google Pub/Sub sink, and trigger the function from that sink's topic."

export const functionsSink: Card = {
  id: 'google-functions-sink',
  title: 'Google Cloud Functions sink',
  summary: 'Call a Cloud Function with the value of each record.',
  family: 'Google',
  direction: 'sink',
  keywords: ['gcp', 'serverless', 'camel'],
  fields: [
    TOPICS_TO_READ,
    ...inSection(
      'Call',
      PROJECT,
      uriPart('region', 'Region', 'europe-west1'),
      uriPart('functionName', 'Function', 'score-order'),
    ),
    keyFile('Cloud Functions Developer'),
    TASKS,
  ],
  bindings: [
    {
      ...kameletSink('google-functions-sink', PROJECT_PART, KEY_PART, {
        fields: ['region', 'functionName'],
        notes: ["The function's answer is discarded."],
      }),
      withheld: FUNCTIONS_FAULT,
      untested: 'The tests have no stand-in for Cloud Functions.',
    },
  ],
}
