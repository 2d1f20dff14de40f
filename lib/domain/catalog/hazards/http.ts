import { optionOf, type CamelConnector } from '@/lib/domain/catalog/camel/connector'
import type { Config } from '@/lib/domain/connector/config'
import type { Hazard } from '@/lib/domain/connector/hazard'

const ADDRESS = 'camel.sink.path.httpUri'

function schemeInAddress({ [ADDRESS]: address = '' }: Config): Hazard | undefined {
  const [, scheme, rest] = /^(https?):\/\/(.*)$/is.exec(address.trim()) ?? []
  if (!scheme || !rest) return undefined
  const also = { 'camel.sink.component': scheme.toLowerCase() }
  return {
    key: ADDRESS,
    message: 'Camel takes the scheme for the host, so the task fails at the first record.',
    fix: { label: 'Move the scheme to the component', value: rest, also },
  }
}

function droppedBody(camel: CamelConnector): Hazard | undefined {
  if (!camel.config[ADDRESS]?.includes('?') || optionOf(camel, 'httpMethod')) return undefined
  return {
    key: 'camel.sink.endpoint.httpMethod',
    message: 'With a query string and no method, Camel sends a GET, without the record.',
    fix: { label: 'Send a POST', value: 'POST' },
  }
}

/** The HTTP sink on Camel's generic class. */
export function httpHazards(camel: CamelConnector): Hazard[] {
  if (camel.kamelet || !/^https?$/.test(camel.system)) return []
  return [schemeInAddress(camel.config), droppedBody(camel)].filter((each) => !!each)
}
