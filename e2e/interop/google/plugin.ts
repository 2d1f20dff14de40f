import { camel, type CamelPlugin } from '@/e2e/interop/camel-plugin'

/** Of Camel's Google components, only Pub/Sub's resolves at 4.18.0. The others are 4.17.0, on the core of 4.18.0. */
export const GOOGLE_KAMELETS: CamelPlugin = {
  name: 'google',
  kamelets: [
    ...['pubsub', 'storage', 'sheets'].flatMap((name) => [`google-${name}-source`, `google-${name}-sink`]),
    'google-bigquery-sink',
    'google-mail-source',
    'google-calendar-source',
  ],
  artifacts: [
    // Maven takes the version that it meets first, so these keep every other part of Camel at 4.18.0.
    ...camel('base', 'base-engine', 'core-engine', 'core-model', 'health', 'jackson', 'google-pubsub'),
    ...['storage', 'sheets', 'bigquery', 'mail', 'calendar'].map((id) => `org.apache.camel:camel-google-${id}:4.17.0`),
  ],
}
