import { expect, test } from 'vitest'
import { applyFix } from '@/lib/domain/connector/hazard'
import { findHazards } from './hazards'

/** The config after the cure at this key, or undefined if there is none. */
function cured(config, key, version) {
  const hazard = findHazards(config, version).find((each) => each.key === key)
  return hazard && applyFix(config, key, hazard.fix)
}

test("a generic sink's retries get the error handler only on a version that has it", () => {
  const sink = { 'connector.class': 'CamelSinkConnector', 'camel.sink.component': 'http' }
  const [RETRIES, HANDLER] = ['camel.error.handler.max.redeliveries', 'camel.context.errorHandlerFactory']
  expect(cured(sink, RETRIES, '4.18.0')[HANDLER]).toBe('#bean:ckcErrorHandler')
  expect(cured(sink, RETRIES, '0.11.0')[HANDLER]).toBeUndefined()
  expect(cured({ ...sink, [RETRIES]: '5' }, HANDLER, '4.18.0')).toBeDefined()
  expect(cured({ ...sink, [RETRIES]: '5' }, HANDLER, '0.11.0')).toBeUndefined()
})

test("a generic Salesforce source is given the keys of its plugin's version", () => {
  const [OPERATION, MARSHAL] = ['camel.source.path.operationName', 'camel.source.marshal']
  const old = {
    'connector.class': 'CamelSourceConnector',
    'camel.source.component': 'salesforce',
    'camel.source.path.topicName': 'event/Order__e',
  }
  const current = { ...old, [OPERATION]: 'subscribe' }
  expect(cured(old, OPERATION, '4.18.0')).toEqual(current)
  expect(cured(current, OPERATION, '0.11.0')).toEqual(old)
  expect(cured(old, MARSHAL, '0.11.0')[MARSHAL]).toBe('json-jackson')
  expect(cured(current, MARSHAL, '4.18.0')).toBeUndefined()
  expect(cured(old, OPERATION, undefined)).toBeUndefined()
})
