import { type Bundle, KAFKA } from '@/lib/entry/demo/artifacts'

/** Kafka's command-line tools. What they depend on is among the broker's JARs. */
export const TOOLS: Bundle = {
  name: 'kafka-tools',
  artifacts: [KAFKA.artifacts[0]!.replace(/:.*:/, ':kafka-tools:')],
  exclude: ['*:*'],
}

export const DEBEZIUM: Bundle = {
  name: 'debezium',
  artifacts: ['io.debezium:debezium-connector-postgres:3.7.1.Final'],
  exclude: ['org.apache.kafka:*', 'org.slf4j:*'],
}
