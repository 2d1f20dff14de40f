import type { Card } from '@/lib/catalog/card'
import { kameletClass } from './camel-classes'
import {
  BYTES_CONVERTER,
  converters,
  fixed,
  SINK_TOPICS,
  STRING_CONVERTER,
  TASKS,
  TASKS_RULE,
  TOPICS_TO_READ,
} from './common'

const KAMELET = 'camel.kamelet.google-pubsub-sink.'
const GOOGLE_KEY = 'gcp.sa.credentials.json'

export const pubSubSink: Card = {
  id: 'pubsub-sink',
  title: 'Google Pub/Sub sink',
  summary: 'Publish the records of Kafka topics to a Google Cloud Pub/Sub topic.',
  family: 'Google',
  direction: 'sink',
  keywords: ['gcp', 'pubsub'],
  fields: [
    TOPICS_TO_READ,
    {
      id: 'project',
      label: 'Project ID',
      kind: 'text',
      section: 'Publish to',
      required: 'always',
      placeholder: 'my-project-123',
      pattern: {
        regex: '^[a-z0-9][a-z0-9.:-]*$',
        message: "Use the project's ID: lower-case letters, digits and dashes.",
      },
    },
    {
      id: 'destination',
      label: 'Pub/Sub topic',
      kind: 'text',
      section: 'Publish to',
      required: 'always',
      placeholder: 'orders',
      pattern: {
        regex: '^[A-Za-z][\\w.~+%-]{2,254}$',
        message: 'Use the topic\'s ID, without "projects/…": a letter, then at least two more characters.',
      },
    },
    {
      id: 'login',
      label: 'Sign in with',
      kind: 'choice',
      section: 'Publish to',
      initial: 'key',
      required: 'form',
      choices: [
        { value: 'key', label: 'A service account' },
        { value: 'worker', label: "The worker's own credentials", adminOnly: true },
      ],
    },
    {
      id: 'key',
      label: 'Service account key',
      kind: 'key-file',
      section: 'Publish to',
      required: 'always',
      help: 'The JSON file from Google Cloud. The account needs the Pub/Sub Publisher role.',
      when: { login: ['key'] },
    },
    {
      id: 'endpoint',
      label: 'Endpoint',
      kind: 'text',
      placeholder: 'pubsub.googleapis.com:443',
      help: 'For a regional or private endpoint.',
      pattern: { regex: '^[^\\s/]+:\\d+$', message: 'Use host:port.' },
    },
    TASKS,
  ],
  bindings: [
    {
      id: 'google',
      class: 'com.google.pubsub.kafka.sink.CloudPubSubSinkConnector',
      artifact: 'com.google.cloud:pubsub-group-kafka-connector',
      clues: { login: [{ value: 'key', key: GOOGLE_KEY }, { value: 'worker' }] },
      notes: ['Create the Pub/Sub topic first: without it the connector still shows as running.'],
      rules: [
        SINK_TOPICS,
        TASKS_RULE,
        { key: 'cps.project', field: 'project' },
        { key: 'cps.topic', field: 'destination' },
        { key: 'cps.endpoint', field: 'endpoint' },
        { key: GOOGLE_KEY, field: 'key' },
        ...converters(BYTES_CONVERTER),
      ],
    },
    {
      ...kameletClass('google-pubsub-sink'),
      clues: { login: [{ value: 'key', key: `${KAMELET}serviceAccountKey` }, { value: 'worker' }] },
      rules: [
        SINK_TOPICS,
        TASKS_RULE,
        { key: `${KAMELET}projectId`, field: 'project' },
        { key: `${KAMELET}destinationName`, field: 'destination' },
        { key: `${KAMELET}serviceAccountKey`, field: 'key', encoding: 'base64' },
        ...converters(STRING_CONVERTER),
        ...fixed({ 'camel.map.headers': 'false', 'camel.map.properties': 'false' }),
      ],
    },
  ],
}
