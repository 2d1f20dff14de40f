import type { Bundle } from '@/lib/entry/demo/artifacts'

export const JDBC_SINK: Bundle = {
  name: 'debezium-jdbc',
  artifacts: ['io.debezium:debezium-connector-jdbc:3.3.1.Final'],
  // Its copies of Jackson would clash with those of the worker's JsonConverter.
  exclude: ['org.apache.kafka:*', 'org.slf4j:*', 'com.fasterxml.jackson.core:*', 'com.fasterxml.jackson.datatype:*'],
}

export const APICURIO_CONVERTER: Bundle = {
  name: 'apicurio-converter',
  artifacts: ['io.apicurio:apicurio-registry-utils-converter:2.6.13.Final'],
  exclude: ['org.apache.kafka:*', 'org.slf4j:*'],
  services: { 'org.apache.kafka.connect.storage.Converter': ['io.apicurio.registry.utils.converter.AvroConverter'] },
}

export const DEBEZIUM_MYSQL: Bundle = {
  name: 'debezium-mysql',
  artifacts: ['io.debezium:debezium-connector-mysql:3.7.1.Final'],
  exclude: ['org.apache.kafka:*', 'org.slf4j:*'],
}

export const MONGODB: Bundle = {
  name: 'mongodb',
  artifacts: ['org.mongodb.kafka:mongo-kafka-connect:2.0.1'],
  exclude: ['org.apache.kafka:*', 'org.slf4j:*'],
  services: {
    'org.apache.kafka.connect.source.SourceConnector': ['com.mongodb.kafka.connect.MongoSourceConnector'],
    'org.apache.kafka.connect.sink.SinkConnector': ['com.mongodb.kafka.connect.MongoSinkConnector'],
  },
}
