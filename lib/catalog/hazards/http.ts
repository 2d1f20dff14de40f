import { optionOf, type CamelConnector } from '@/lib/catalog/camel-connector'
import type { Config } from '@/lib/connector/config'
import type { Hazard } from '@/lib/connector/hazard'
import { isReference } from '@/lib/connector/references'

const ADDRESS = 'camel.sink.path.httpUri'
const PASSWORD = 'camel.sink.endpoint.authPassword'

/** The cure would hold the password, so it cannot be offered. */
function changedPassword({ [PASSWORD]: password = '' }: Config): Hazard | undefined {
  if (isReference(password) || !/[+&]/.test(password)) return undefined
  const message =
    'Camel changes this password on the way, so the service gets another. Edit the connector to sign in with an Authorization header.'
  return { key: PASSWORD, message }
}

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
  return [changedPassword(camel.config), schemeInAddress(camel.config), droppedBody(camel)].filter((each) => !!each)
}
