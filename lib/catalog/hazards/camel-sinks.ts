import type { CamelConnector } from '@/lib/catalog/camel-connector'
import { RETRIES as RETRY_RULES, USE_ERROR_HANDLER } from '@/lib/catalog/cards/camel-delivery'
import { BYTES_CONVERTER, TRANSFORMS } from '@/lib/catalog/cards/common'
import { freeAlias } from '@/lib/catalog/chain'
import { splitList } from '@/lib/connector/config'
import type { Hazard } from '@/lib/connector/hazard'
import { leavesValueAlone, usesConverter } from './converters'

const CARRIES_BYTES = /^(https?|httpsecured|awss3|s?ftps?|googlestorage|googlepubsub)$/
const PARSES_JSON = /^(postgresql|googlebigquery)$/
const ONLY_LOGS = 'log'
const RETRIES = 'camel.error.handler.max.redeliveries'
const FEATURES = 'camel.dataformat.jackson.enableFeatures'
const EXACT_DECIMALS = 'USE_BIG_DECIMAL_FOR_FLOATS'

function damagedBytes({ config, system }: CamelConnector): Hazard | undefined {
  if (!CARRIES_BYTES.test(system) || !usesConverter(config, 'String') || !leavesValueAlone(config)) return undefined
  // A sink that decodes another character set, or parses its records, is meant for text.
  if (['value.converter.converter.encoding', 'camel.sink.marshal', 'camel.sink.unmarshal'].some((key) => config[key]))
    return undefined
  return {
    key: 'value.converter',
    message: 'A record that is not UTF-8 text arrives corrupted, with no error. Sent as bytes, text stays exact too.',
    fix: { label: 'Send records as bytes', value: BYTES_CONVERTER },
  }
}

function tombstones({ config, system }: CamelConnector): Hazard | undefined {
  const predicates = splitList(config.predicates)
  const handled = predicates.some((alias) =>
    /RecordIsTombstone$/.test(config[`predicates.${alias}.type`]?.trim() ?? ''),
  )
  if (handled || system === ONLY_LOGS) return undefined
  const filter = freeAlias('transforms', 'skipTombstones', [config], [])
  const predicate = freeAlias('predicates', 'isTombstone', [config], [])
  const effect = system.startsWith('http') ? 'is sent as an empty request' : 'fails the task, at every restart too'
  return {
    key: 'predicates',
    message: `A tombstone, which is a record with no value, ${effect}.`,
    fix: {
      label: 'Skip tombstones',
      value: [...predicates, predicate].join(','),
      also: {
        [`predicates.${predicate}.type`]: `${TRANSFORMS}.predicates.RecordIsTombstone`,
        transforms: [filter, ...splitList(config.transforms)].join(','),
        [`transforms.${filter}.type`]: `${TRANSFORMS}.Filter`,
        [`transforms.${filter}.predicate`]: predicate,
      },
    },
  }
}

const needsErrorHandler = ({ kamelet, major }: CamelConnector): boolean => (major === undefined ? kamelet : major >= 4)

/** Whoever writes a 0, or names another error handler, has chosen to do without. */
function noRetries(camel: CamelConnector): Hazard | undefined {
  const { config, system } = camel
  if (system === ONLY_LOGS || config[RETRIES]?.trim() || config['camel.error.handler']?.trim() === 'no')
    return undefined
  const { [RETRIES]: value = '', ...also } = Object.fromEntries(
    [...RETRY_RULES, ...(needsErrorHandler(camel) ? [USE_ERROR_HANDLER] : [])]
      .filter(({ key }) => !config[key]?.trim())
      .map((rule) => [rule.key, rule.value]),
  )
  return {
    key: RETRIES,
    message:
      "One passing fault at the far end, such as a 503, fails the task. Kafka Connect's retries do not cover it.",
    fix: { label: 'Retry failed writes', value, also },
  }
}

function unusedRetries(camel: CamelConnector): Hazard | undefined {
  const { config } = camel
  const { key, value } = USE_ERROR_HANDLER
  if (camel.system === ONLY_LOGS || !needsErrorHandler(camel) || !(Number(config[RETRIES]) > 0) || config[key]?.trim())
    return undefined
  const message = 'The retries that are set have no effect, since no route of this connector uses its error handler.'
  return { key, message, fix: { label: 'Make the retries work', value } }
}

function roundedDecimals({ config, system, kamelet }: CamelConnector): Hazard | undefined {
  const features = splitList(config[FEATURES])
  if (!kamelet || !PARSES_JSON.test(system) || features.includes(EXACT_DECIMALS)) return undefined
  return {
    key: FEATURES,
    message: 'Decimals are rounded to about 15 digits on the way, with no error.',
    fix: { label: 'Keep decimals exact', value: [...features, EXACT_DECIMALS].join(',') },
  }
}

export const camelSinkHazards = (camel: CamelConnector): Hazard[] =>
  camel.direction === 'sink'
    ? [damagedBytes, roundedDecimals, tombstones, noRetries, unusedRetries].flatMap((find) => find(camel) ?? [])
    : []
