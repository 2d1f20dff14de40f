export const CONFIG = {
  'connector.class': 'org.apache.camel.kafkaconnector.CamelSourceConnector',
  topics: 'payments.ticks',
  'camel.source.component': 'timer',
  'camel.source.path.timerName': 'tick',
  'camel.source.endpoint.period': '1000',
}

export const ONE_CONNECTOR = [{ cluster: 'dev', name: 'ticks' }]
