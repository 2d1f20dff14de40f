/** The cheapest config that an engineer may save: a record a second, to a topic of the engineer's team. */
export const timerConfig = (topic: string, extra: Record<string, string> = {}) => ({
  'connector.class': 'org.apache.camel.kafkaconnector.CamelSourceConnector',
  topics: topic,
  'camel.source.component': 'timer',
  'camel.source.path.timerName': 'tick',
  'camel.source.endpoint.period': '1000',
  ...extra,
})

/** A sink with no far end: it logs its records at a level that the worker does not print. */
export const quietSinkConfig = (extra: Record<string, string>) => ({
  'connector.class': 'org.apache.camel.kafkaconnector.CamelSinkConnector',
  'camel.sink.component': 'log',
  'camel.sink.path.loggerName': 'records',
  'camel.sink.endpoint.level': 'TRACE',
  'key.converter': 'org.apache.kafka.connect.storage.StringConverter',
  'value.converter': 'org.apache.kafka.connect.storage.StringConverter',
  ...extra,
})
