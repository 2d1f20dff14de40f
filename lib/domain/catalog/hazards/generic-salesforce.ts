import type { CamelConnector } from '@/lib/domain/catalog/camel/connector'
import { BYTES_CONVERTER } from '@/lib/domain/catalog/cards/common'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { leavesValueAlone } from './converters'

const OPERATION = 'camel.source.path.operationName'
const MARSHAL = 'camel.source.marshal'

/** The Salesforce source on Camel's generic class, which needs other keys from version 4 than before it. */
export function genericSalesforceHazards({ config, system, direction, kamelet, major }: CamelConnector): Hazard[] {
  const channel = config['camel.source.path.topicName']
  if (kamelet || system !== 'salesforce' || direction !== 'source' || !channel || major === undefined) return []
  if (major >= 4) {
    const message = 'From version 4, the plugin needs to be told to subscribe.'
    return config[OPERATION]?.trim()
      ? []
      : [{ key: OPERATION, message, fix: { label: 'Subscribe', value: 'subscribe' } }]
  }
  if (config[OPERATION]?.trim()) {
    const message = 'Before version 4, this makes the plugin subscribe to the wrong channel, with no error.'
    return [{ key: OPERATION, message, fix: { label: 'Remove the key', value: '', also: { [OPERATION]: null } } }]
  }
  if (!/^\s*\/?(event|data)\//.test(channel) || !leavesValueAlone(config)) return []
  const fix = { label: 'Write events as JSON', value: 'json-jackson', also: { 'value.converter': BYTES_CONVERTER } }
  return [{ key: MARSHAL, message: 'Before version 4, an event is written as text that is not JSON.', fix }]
}
