import { holdsSql } from '@/lib/domain/catalog/camel-values/positions'
import { optionOf, type CamelConnector } from '@/lib/domain/catalog/camel/connector'
import { findKamelet } from '@/lib/domain/catalog/camel/kamelets'
import { RETRIES as RETRY_RULES, USE_ERROR_HANDLER } from '@/lib/domain/catalog/cards/camel-delivery'
import { BYTES_CONVERTER, TRANSFORMS } from '@/lib/domain/catalog/cards/common'
import { EXACT_DECIMALS } from '@/lib/domain/catalog/cards/sql-kamelets'
import { freeAlias } from '@/lib/domain/catalog/chain'
import { connectorClass, splitList } from '@/lib/domain/connector/config'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { leavesValueAlone, systemsWith, transformsOf, usesConverter } from './converters'

const CARRIES_BYTES = systemsWith('sink', BYTES_CONVERTER).add('https')
/** To their readers, bytes are another kind of message than text. */
const TYPES_ITS_MESSAGES = /jms|servicebus/
const ONLY_LOGS = 'log'
const RETRIES = 'camel.error.handler.max.redeliveries'

function damagedBytes({ config, system }: CamelConnector): Hazard | undefined {
  if (!CARRIES_BYTES.has(system) || TYPES_ITS_MESSAGES.test(system)) return undefined
  if (!usesConverter(config, 'String') || !leavesValueAlone(config)) return undefined
  // A sink that decodes another character set is meant for text.
  if (config['value.converter.converter.encoding']) return undefined
  return {
    key: 'value.converter',
    message: 'A record that is not UTF-8 text arrives corrupted, with no error. Sent as bytes, text stays exact too.',
    fix: { label: 'Send records as bytes', value: BYTES_CONVERTER },
  }
}

/** Whether a sink passes a tombstone on, gives it a value, or deletes by its key. A filter would lose those deletions. */
function usesTombstones(camel: CamelConnector): boolean {
  const has = (pattern: RegExp): boolean => transformsOf(camel.config).some((name) => pattern.test(name))
  const deletes = ['operationName', 'operation'].some((name) => /delete/i.test(optionOf(camel, name)?.[1] ?? ''))
  return camel.system.startsWith('kafka') || has(/^HoistField\$Value$|Tombstone/) || (deletes && has(/Header.*\$Key$/))
}

function tombstones(camel: CamelConnector): Hazard | undefined {
  const { config, system } = camel
  const predicates = splitList(config.predicates)
  const handled = predicates.some((alias) =>
    /RecordIsTombstone$/.test(config[`predicates.${alias}.type`]?.trim() ?? ''),
  )
  if (handled || system === ONLY_LOGS || usesTombstones(camel)) return undefined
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

/** A config that sets 0, or names another error handler, has turned retries off on purpose. */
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

function roundedDecimals({ config }: CamelConnector): Hazard | undefined {
  const { key, value } = EXACT_DECIMALS
  const [name, features] = [findKamelet(connectorClass(config))?.name, splitList(config[key])]
  const parsesJson = name === 'google-bigquery-sink' || holdsSql(`camel.kamelet.${name}.query`)
  if (!parsesJson || features.includes(value)) return undefined
  return {
    key,
    message: 'Decimals are rounded to about 15 digits on the way, with no error.',
    fix: { label: 'Keep decimals exact', value: [...features, value].join(',') },
  }
}

export const camelSinkHazards = (camel: CamelConnector): Hazard[] =>
  camel.direction === 'sink'
    ? [damagedBytes, roundedDecimals, tombstones, noRetries, unusedRetries].flatMap((find) => find(camel) ?? [])
    : []
