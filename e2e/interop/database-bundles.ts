import type { Bundle } from '@/lib/demo/artifacts'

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
