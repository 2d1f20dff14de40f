import type { Card } from '@/lib/catalog/card'
import { kameletSink, kameletSource, URI_SAFE, uriPart } from './camel-classes'
import { DELETE_OBJECTS, inSection, TASKS, TOPIC_TO_WRITE, TOPICS_TO_READ } from './common'
import { KEY_OR_WORKER_PART, KEY_PART, keyFile, keyOrWorker, PROJECT, PROJECT_PART } from './google-login'

const BUCKET = uriPart('bucketNameOrArn', 'Bucket', 'acme-orders', 'Its name, without gs://.')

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
      { id: 'prefix', label: 'Name prefix', kind: 'text', placeholder: 'incoming/', pattern: URI_SAFE },
      DELETE_OBJECTS,
    ),
    ...keyOrWorker('Storage Admin'),
    TOPIC_TO_WRITE,
    {
      id: 'filter',
      label: 'Name pattern',
      kind: 'text',
      placeholder: '.*\\.json',
      help: 'A regular expression for the whole name.',
      pattern: URI_SAFE,
    },
  ],
  bindings: [
    kameletSource('google-storage-source', KEY_OR_WORKER_PART, {
      fields: ['bucketNameOrArn', 'prefix', 'deleteAfterRead', 'filter'],
      notes: [
        'This plugin has no setting for how often it polls, so objects that you keep are repeated quickly.',
        'An object must fit in one Kafka record: about 1 MB, unless the topic and the worker allow more.',
      ],
    }),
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
    ...inSection('Write to', PROJECT, uriPart('dataset', 'Dataset', 'sales'), uriPart('table', 'Table', 'orders')),
    keyFile('BigQuery Data Editor'),
    TASKS,
  ],
  bindings: [
    kameletSink('google-bigquery-sink', PROJECT_PART, KEY_PART, {
      fields: ['dataset', 'table'],
      notes: ["Create the table first. A record's value is a JSON object whose names are the table's columns."],
    }),
  ],
}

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
    kameletSink('google-functions-sink', PROJECT_PART, KEY_PART, {
      fields: ['region', 'functionName'],
      notes: ["The function's answer is discarded."],
    }),
  ],
}
