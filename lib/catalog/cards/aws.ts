import type { Card, CardField } from '@/lib/catalog/card'
import { AWS_FIELDS, AWS_PART, REGION } from './aws-login'
import { kameletSink, kameletSource, URI_SAFE, uriPart } from './camel-classes'
import { afterReading, DELETE_OBJECTS, inSection, interval, TASKS, TOPIC_TO_WRITE, TOPICS_TO_READ } from './common'

const BUCKET = uriPart('bucketNameOrArn', 'Bucket', 'acme-orders', 'Its name or ARN, without s3://.')
const QUEUE = uriPart('queueNameOrArn', 'Queue', 'orders', 'Its name or ARN, not its URL.')
const PATH_STYLE: CardField = {
  id: 'forcePathStyle',
  label: 'Put the bucket in the path',
  kind: 'switch',
  help: 'Most S3-compatible services need this.',
}

export const s3Source: Card = {
  id: 'aws-s3-source',
  title: 'Amazon S3 source',
  summary: 'Read the objects of an S3 bucket into Kafka, one record for each.',
  family: 'Camel',
  direction: 'source',
  keywords: ['aws', 'bucket', 'files'],
  fields: [
    ...inSection(
      'Read from',
      BUCKET,
      REGION,
      { id: 'prefix', label: 'Name prefix', kind: 'text', placeholder: 'incoming/', pattern: URI_SAFE },
      DELETE_OBJECTS,
      interval('delay'),
    ),
    ...AWS_FIELDS,
    TOPIC_TO_WRITE,
    { id: 'maxMessagesPerPoll', label: 'Objects per poll', kind: 'number', min: 1, placeholder: '10' },
    {
      id: 'destinationBucket',
      label: 'Archive bucket',
      kind: 'text',
      help: 'Each object is copied there once it is read.',
      pattern: URI_SAFE,
    },
    PATH_STYLE,
  ],
  bindings: [
    kameletSource('aws-s3-source', AWS_PART, {
      fields: [
        'bucketNameOrArn',
        'prefix',
        'deleteAfterRead',
        'delay',
        'maxMessagesPerPoll',
        'destinationBucket',
        'forcePathStyle',
      ],
      rules: [{ key: 'moveAfterRead', value: 'true', when: { destinationBucket: 'set' } }],
      notes: ['An object must fit in one Kafka record: about 1 MB, unless the topic and the worker allow more.'],
    }),
  ],
}

export const s3Sink: Card = {
  id: 'aws-s3-sink',
  title: 'Amazon S3 sink',
  summary: 'Store each record as an object in an S3 bucket.',
  family: 'Camel',
  direction: 'sink',
  keywords: ['aws', 'bucket', 'files', 'archive'],
  fields: [
    TOPICS_TO_READ,
    ...inSection('Write to', BUCKET, REGION),
    ...AWS_FIELDS,
    {
      id: 'keyName',
      label: 'Object name',
      kind: 'text',
      help: 'With a name here, each record overwrites the one before.',
      pattern: URI_SAFE,
    },
    PATH_STYLE,
    TASKS,
  ],
  bindings: [
    kameletSink('aws-s3-sink', AWS_PART, {
      fields: ['bucketNameOrArn', 'keyName', 'forcePathStyle'],
      notes: ['Each record becomes an object of its own, with a generated name unless you give one.'],
    }),
  ],
}

export const sqsSource: Card = {
  id: 'aws-sqs-source',
  title: 'Amazon SQS source',
  summary: 'Bring the messages of an SQS queue into Kafka.',
  family: 'Camel',
  direction: 'source',
  keywords: ['aws', 'queue'],
  fields: [
    ...inSection(
      'Read from',
      QUEUE,
      REGION,
      afterReading(
        'deleteAfterRead',
        'Leave the message in the queue',
        'Delete the message',
        'A message that stays is read again after each visibility timeout. Choose to delete once the records look right.',
      ),
    ),
    ...AWS_FIELDS,
    TOPIC_TO_WRITE,
    { id: 'maxMessagesPerPoll', label: 'Messages per poll', kind: 'number', min: 1, initial: '10' },
    {
      id: 'waitTimeSeconds',
      label: 'Seconds to wait for a message',
      kind: 'number',
      min: 0,
      initial: '20',
      help: 'At most 20. A long wait means fewer billed requests.',
    },
    {
      id: 'visibilityTimeout',
      label: 'Visibility timeout in seconds',
      kind: 'number',
      min: 0,
      help: "Empty keeps the queue's own.",
    },
    interval('delay', '500'),
  ],
  bindings: [
    kameletSource('aws-sqs-source', AWS_PART, {
      fields: [
        'queueNameOrArn',
        'deleteAfterRead',
        'maxMessagesPerPoll',
        'waitTimeSeconds',
        'visibilityTimeout',
        'delay',
      ],
    }),
  ],
}

export const sqsSink: Card = {
  id: 'aws-sqs-sink',
  title: 'Amazon SQS sink',
  summary: 'Send each record to an SQS queue, as a message.',
  family: 'Camel',
  direction: 'sink',
  keywords: ['aws', 'queue'],
  fields: [TOPICS_TO_READ, ...inSection('Send to', QUEUE, REGION), ...AWS_FIELDS, TASKS],
  bindings: [
    kameletSink('aws-sqs-sink', AWS_PART, {
      fields: ['queueNameOrArn'],
      notes: ['Use a standard queue: this plugin cannot set the message group that a FIFO queue needs.'],
    }),
  ],
}
