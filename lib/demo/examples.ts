import type { Account } from './accounts'
import type { Ports } from './ports'

type Config = Record<string, string>

interface Example {
  name: string
  author: Account
  config: Config
}

const timer = (topic: string, period: number): Config => ({
  'connector.class': 'org.apache.camel.kafkaconnector.CamelSourceConnector',
  topics: topic,
  'camel.source.component': 'timer',
  'camel.source.path.timerName': 'tick',
  'camel.source.endpoint.period': String(period),
})

const webhook = (topic: string, address: string): Config => ({
  'connector.class': 'org.apache.camel.kafkaconnector.CamelSinkConnector',
  topics: topic,
  'camel.sink.component': 'http',
  'camel.sink.path.httpUri': address,
  'camel.sink.endpoint.httpMethod': 'POST',
})

export const examples = (ports: Ports): Example[] => [
  { name: 'settlement-clock', author: 'engineer', config: timer('payments.settlement-runs', 5000) },
  {
    name: 'settlement-webhook',
    author: 'engineer',
    config: webhook('payments.settlement-runs', `127.0.0.1:${ports.receiver}/settlements`),
  },
  { name: 'campaign-clock', author: 'other-engineer', config: timer('growth.campaign-pulses', 10_000) },
]
