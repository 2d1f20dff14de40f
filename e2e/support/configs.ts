/** The cheapest config that an engineer may save: a record a second, to a topic of the engineer's team. */
export const timerConfig = (topic: string, extra: Record<string, string> = {}) => ({
  'connector.class': 'org.apache.camel.kafkaconnector.CamelSourceConnector',
  topics: topic,
  'camel.source.component': 'timer',
  'camel.source.path.timerName': 'tick',
  'camel.source.endpoint.period': '1000',
  ...extra,
})
