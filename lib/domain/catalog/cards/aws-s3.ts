import type { Card, When } from '@/lib/domain/catalog/card'
import { AWS_FIELDS, AWS_PART, REGION } from './aws-login'
import { kameletSink, kameletSource } from './camel-classes'
import { inSection, interval, TASKS, TOPIC_TO_WRITE, TOPICS_TO_READ } from './common'
import { choiceField, numberField, switchField, textField } from './fields'

const NAME = '[\\w.-]{1,255}'
const NAME_HOLDS = "A bucket's name holds only letters, digits, dots and dashes."

const BUCKET = textField('bucketNameOrArn', 'Bucket', {
  required: 'always',
  placeholder: 'acme-orders',
  help: 'Its name or ARN, without s3://.',
  pattern: { regex: `^(arn:[\\w-]+:s3:::)?${NAME}$`, message: `${NAME_HOLDS} Leave out s3:// and any folder.` },
})

const PATH_STYLE = switchField('forcePathStyle', 'Put the bucket in the path', {
  help: 'Most S3-compatible services need this.',
})

const ARCHIVES: When = { moveAfterRead: ['true'] }

/** Camel keeps no position, so only moving an object avoids both repeats and loss, whether or not the plugin waits for Kafka. */
const AFTER_READING = inSection(
  'After reading',
  choiceField('deleteAfterRead', 'The object', {
    initial: 'true',
    required: 'form',
    choices: [
      { value: 'true', label: 'Remove it', help: 'So it is read once. Other readers of the bucket lose it too.' },
      {
        value: 'false',
        label: 'Keep it, and read it again at every poll',
        help: 'The connector keeps no position. With a name prefix, it may never get past the objects of its first poll.',
      },
    ],
  }),
  choiceField('moveAfterRead', 'Archive', {
    initial: 'true',
    placeholder: 'no copy',
    choices: [
      { value: 'true', label: 'Copy it to an archive first', help: 'The archive has whatever Kafka missed.' },
      {
        value: 'false',
        label: 'Make no copy',
        help: "Unless the plugin's folder has camel-management, an object is removed before Kafka has it, and a failure or restart loses it.",
      },
    ],
  }),
  textField('destinationBucket', 'Archive bucket', {
    required: 'always',
    placeholder: 'acme-orders-archive',
    help: 'It must exist: an object that cannot be copied stays, and is read again. With both prefixes, it can be the same bucket.',
    pattern: { regex: `^${NAME}$`, message: `${NAME_HOLDS} Use no ARN here.` },
    when: ARCHIVES,
  }),
  textField('destinationBucketPrefix', 'Archive prefix', {
    placeholder: 'done/',
    help: "It goes before the object's whole name. A later object of the same name replaces the copy.",
    when: ARCHIVES,
  }),
)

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
      textField('prefix', 'Name prefix', { placeholder: 'incoming/' }),
      interval('delay', '10000'),
    ),
    ...AFTER_READING,
    ...AWS_FIELDS,
    TOPIC_TO_WRITE,
    numberField('maxMessagesPerPoll', 'Objects per poll', { min: 1, placeholder: '10' }),
    PATH_STYLE,
  ],
  bindings: [
    kameletSource('aws-s3-source', AWS_PART, {
      fields: [
        ...['bucketNameOrArn', 'prefix', 'delay', 'maxMessagesPerPoll', 'forcePathStyle'],
        ...AFTER_READING.map(({ id }) => id),
      ],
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
    textField('keyName', 'One name for every record', {
      help: 'With a name here, each record overwrites the one before, and only the last is kept.',
    }),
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
