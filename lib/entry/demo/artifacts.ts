/** A set of JARs that share a class loader. */
export interface Bundle {
  name: string
  /** Maven coordinates, `group:artifact:version`. */
  artifacts: string[]
  /** Transitive dependencies to leave out, `group:artifact`; `*` matches any. */
  exclude?: string[]
  /** Classes by the Connect interface that they implement, for a plugin that ships no ServiceLoader manifests. */
  services?: Record<string, string[]>
}

const SOURCE = 'org.apache.kafka.connect.source.SourceConnector'
const SINK = 'org.apache.kafka.connect.sink.SinkConnector'
const TRANSFORMATION = 'org.apache.kafka.connect.transforms.Transformation'
const CAMEL = 'org.apache.camel.kafkaconnector'

export const KAFKA: Bundle = {
  name: 'kafka',
  artifacts: [
    ...['kafka_2.13', 'connect-runtime', 'connect-mirror', 'connect-file'].map((id) => `org.apache.kafka:${id}:4.3.1`),
    ...['log4j-slf4j-impl', 'log4j-1.2-api'].map((id) => `org.apache.logging.log4j:${id}:2.25.4`),
  ],
}

export const CAMEL_PLUGIN: Bundle = {
  name: 'camel',
  artifacts: [
    `${CAMEL}:camel-kafka-connector:0.11.0`,
    ...['timer', 'log', 'http', 'salesforce', 'jackson'].map((id) => `org.apache.camel:camel-${id}:3.11.1`),
  ],
  // Their old copies of Kafka's classes would hide the worker's own JsonConverter.
  exclude: ['io.apicurio:*', 'org.apache.kafka:*', 'org.slf4j:*'],
  services: {
    [SOURCE]: [`${CAMEL}.CamelSourceConnector`],
    [SINK]: [`${CAMEL}.CamelSinkConnector`],
    [TRANSFORMATION]: ['CamelTypeConverterTransform', 'FieldsToHeadersTransform'].flatMap((name) => [
      `${CAMEL}.transforms.${name}$Key`,
      `${CAMEL}.transforms.${name}$Value`,
    ]),
  },
}

export const PUBSUB_PLUGIN: Bundle = {
  name: 'pubsub',
  artifacts: ['com.google.cloud:pubsub-group-kafka-connector:1.3.3'],
  // This JAR already holds its dependencies.
  exclude: ['*:*'],
  services: {
    [SOURCE]: ['com.google.pubsub.kafka.source.CloudPubSubSourceConnector'],
    [SINK]: ['com.google.pubsub.kafka.sink.CloudPubSubSinkConnector'],
  },
}
