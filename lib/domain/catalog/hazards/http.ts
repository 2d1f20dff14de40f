import { optionOf, type CamelConnector } from '@/lib/domain/catalog/camel/connector'
import { splitList, type Config } from '@/lib/domain/connector/config'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { leavesValueAlone, usesConverter } from './converters'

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

/** Bytes are sent as they are. */
function latin1Text({ config, direction }: CamelConnector): Hazard | undefined {
  if (direction !== 'sink' || (usesConverter(config, 'ByteArray') && leavesValueAlone(config))) return undefined
  const alias = splitList(config.transforms).findLast(
    (each) => config[`transforms.${each}.header`]?.trim().toLowerCase() === 'camelheader.content-type',
  )
  const key = `transforms.${alias}.value.literal`
  if (!/^[\w.+-]+\/[\w.+-]+$/.test(config[key]?.trim() ?? '')) return undefined
  return {
    key,
    message: 'With no character set, Camel can send text in ISO-8859-1, which corrupts "é" and "€" with no error.',
    fix: { label: 'Send text as UTF-8', value: `${config[key]!.trim()}; charset=utf-8` },
  }
}

export function httpHazards(camel: CamelConnector): Hazard[] {
  if (!/^https?$/.test(camel.system)) return []
  const generic = camel.kamelet ? [] : [schemeInAddress(camel.config), droppedBody(camel)]
  return [...generic, latin1Text(camel)].filter((each) => !!each)
}
