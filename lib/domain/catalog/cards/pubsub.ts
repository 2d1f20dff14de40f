import type { Binding, Card, CardField, Rule } from '@/lib/domain/catalog/card'
import { kameletSink, kameletSource, KEY_HEADER, withRules } from './camel-classes'
import {
  BYTES_CONVERTER,
  converters,
  inSection,
  SINK_TOPICS,
  TASKS,
  TASKS_RULE,
  TOPIC_TO_WRITE,
  TOPICS_TO_READ,
} from './common'
import { textField } from './fields'
import { KEY_OR_WORKER_PART, keyOrWorker, loginClues, PROJECT, PROJECT_PART } from './google-login'

/** Since 1.3.3. It takes only a service account's key, where the older one takes any kind of Google credential. */
export const PUBSUB_ACCOUNT_KEY = 'gcp.sa.credentials.json'
export const PUBSUB_ANY_KEY = 'gcp.credentials.json'

const resource = (id: string, label: string, noun: string, placeholder: string): CardField =>
  textField(id, label, {
    placeholder,
    required: 'always',
    pattern: {
      regex: '^[A-Za-z][\\w.~+%-]{2,254}$',
      message: `Use the ${noun}'s ID, without "projects/…": a letter, then at least two more characters.`,
    },
  })

const ENDPOINT = textField('endpoint', 'Endpoint', {
  placeholder: 'pubsub.googleapis.com:443',
  help: 'For a regional or private endpoint.',
  pattern: { regex: '^[^\\s/]+:\\d+$', message: 'Use host:port.' },
})

/** A plugin before 1.3.3 ignores the newer key, and would then sign in as the worker. */
function googlePlugin(name: string, rules: Rule[], rest: Pick<Binding, 'notes' | 'overrides'>): Binding[] {
  const binding = (id: string, key: string): Binding => ({
    id,
    class: `com.google.pubsub.kafka.${name}`,
    artifact: 'com.google.cloud:pubsub-group-kafka-connector',
    clues: loginClues(key),
    rules: [
      ...rules,
      TASKS_RULE,
      { key: 'cps.project', field: 'project' },
      { key: 'cps.endpoint', field: 'endpoint' },
      { key, field: 'key' },
      ...converters(BYTES_CONVERTER),
    ],
    ...rest,
  })
  return [
    { ...binding('google', PUBSUB_ACCOUNT_KEY), needsKey: PUBSUB_ACCOUNT_KEY, identity: { [PUBSUB_ANY_KEY]: null } },
    binding('google-before-1.3.3', PUBSUB_ANY_KEY),
  ]
}

export const pubSubSink: Card = {
  id: 'pubsub-sink',
  title: 'Google Pub/Sub sink',
  summary: 'Publish the records of Kafka topics to a Google Cloud Pub/Sub topic.',
  family: 'Google',
  direction: 'sink',
  keywords: ['gcp', 'pubsub'],
  fields: [
    TOPICS_TO_READ,
    ...inSection('Publish to', PROJECT, resource('destination', 'Pub/Sub topic', 'topic', 'orders')),
    ...keyOrWorker('Pub/Sub Publisher'),
    ENDPOINT,
    TASKS,
  ],
  bindings: [
    ...googlePlugin('sink.CloudPubSubSinkConnector', [SINK_TOPICS, { key: 'cps.topic', field: 'destination' }], {
      notes: [
        'Create the Pub/Sub topic first: without it the connector still shows as running.',
        'A record\'s key becomes the attribute "key". A tombstone becomes a message with that attribute and no data.',
      ],
    }),
    kameletSink('google-pubsub-sink', PROJECT_PART, KEY_OR_WORKER_PART, {
      rules: [{ key: 'destinationName', field: 'destination' }],
      notes: ["Only a record's value is published, and tombstones are skipped. Google's own plugin keeps the key."],
    }),
  ],
}

const OWN_SUBSCRIPTION =
  'Create a subscription for this connector alone: readers of one subscription split its messages.'

export const pubSubSource: Card = {
  id: 'pubsub-source',
  title: 'Google Pub/Sub source',
  summary: 'Bring the messages of a Google Cloud Pub/Sub subscription into Kafka.',
  family: 'Google',
  direction: 'source',
  keywords: ['gcp', 'pubsub', 'subscription'],
  fields: [
    ...inSection('Read from', PROJECT, resource('subscription', 'Subscription', 'subscription', 'orders-to-kafka')),
    ...keyOrWorker('Pub/Sub Subscriber role and the Pub/Sub Viewer'),
    TOPIC_TO_WRITE,
    textField('keyAttribute', 'Key attribute', {
      initial: 'key',
      help: "This attribute of a message becomes the record's key. The others become headers.",
      pattern: { regex: '^.*$', message: 'Write the name on one line.' },
    }),
    ENDPOINT,
    { ...TASKS, help: "Tasks share the subscription's messages." },
  ],
  bindings: [
    ...googlePlugin(
      'source.CloudPubSubSourceConnector',
      [
        { key: 'kafka.topic', field: 'topics' },
        { key: 'cps.subscription', field: 'subscription' },
        { key: 'kafka.key.attribute', field: 'keyAttribute' },
        // Without this, a message with attributes becomes a struct, which the converter refuses.
        { key: 'kafka.record.headers', value: 'true' },
        // The plugin's own default writes everything to partition 0.
        { key: 'kafka.partition.scheme', value: 'kafka_partitioner' },
      ],
      {
        overrides: {
          topics: {
            pattern: {
              regex: '^[A-Za-z0-9._-]{1,249}$',
              message: 'Name one topic, in letters, digits, dots, dashes and underscores.',
            },
          },
        },
        notes: [
          OWN_SUBSCRIPTION,
          'At each start it looks the subscription up at pubsub.googleapis.com, whatever the endpoint.',
        ],
      },
    ),
    withRules(
      kameletSource('google-pubsub-source', PROJECT_PART, KEY_OR_WORKER_PART, {
        rules: [{ key: 'subscriptionName', field: 'subscription' }],
        notes: [OWN_SUBSCRIPTION, "Without the subscription the connector still runs: see the worker's log."],
      }),
      { key: KEY_HEADER, field: 'keyAttribute' },
    ),
  ],
}
