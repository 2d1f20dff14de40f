import { optionOf, type CamelConnector } from '@/lib/domain/catalog/camel/connector'
import { TRANSFORMS } from '@/lib/domain/catalog/cards/common'
import { splitList, type Config } from '@/lib/domain/connector/config'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { lacksDataFormat, leavesValueAlone, usesConverter } from './converters'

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

const LATIN_1 = 'With no character set, Camel can send text in ISO-8859-1, which corrupts "é" and "€" with no error.'
const AS_UTF_8 = 'Send text as UTF-8'
const CONTENT_TYPE = 'CamelHeader.Content-Type'

/** A sink that takes no headers from its records is made to take this one alone. */
function addContentType(config: Config): Hazard {
  const aliases = splitList(config.transforms)
  const alias = aliases.includes('contentType') ? 'utf8ContentType' : 'contentType'
  const also = {
    [`transforms.${alias}.type`]: `${TRANSFORMS}.InsertHeader`,
    [`transforms.${alias}.header`]: CONTENT_TYPE,
    [`transforms.${alias}.value.literal`]: 'text/plain; charset=utf-8',
    ...(config['camel.map.headers']?.trim().toLowerCase() === 'false' && {
      'camel.map.headers': null,
      'camel.remove.headers.pattern': '(?!Content-Type$).*',
    }),
  }
  return { key: 'transforms', message: LATIN_1, fix: { label: AS_UTF_8, value: [...aliases, alias].join(), also } }
}

/** Bytes are sent as they are, and a data format gives bytes. */
function latin1Text({ config, direction }: CamelConnector): Hazard | undefined {
  const isUntouched = leavesValueAlone(config)
  if (direction !== 'sink' || (usesConverter(config, 'ByteArray') && isUntouched)) return undefined
  const alias = splitList(config.transforms).findLast(
    (each) => config[`transforms.${each}.header`]?.trim().toLowerCase() === CONTENT_TYPE.toLowerCase(),
  )
  if (!alias) {
    // For plain text, the converter's hazard has the better cure.
    const isCovered = isUntouched && usesConverter(config, 'String')
    return isCovered || !lacksDataFormat(config) ? undefined : addContentType(config)
  }
  const key = `transforms.${alias}.value.literal`
  if (!/^[\w.+-]+\/[\w.+-]+$/.test(config[key]?.trim() ?? '')) return undefined
  return { key, message: LATIN_1, fix: { label: AS_UTF_8, value: `${config[key]!.trim()}; charset=utf-8` } }
}

export function httpHazards(camel: CamelConnector): Hazard[] {
  if (!/^https?$/.test(camel.system)) return []
  const generic = camel.kamelet ? [] : [schemeInAddress(camel.config), droppedBody(camel)]
  return [...generic, latin1Text(camel)].filter((each) => !!each)
}
