import { asCamel } from '@/lib/domain/catalog/camel/connector'
import type { Config } from '@/lib/domain/connector/config'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { camelSinkHazards } from './camel-sinks'
import { camelSourceHazards } from './camel-sources'
import { camelValueHazards } from './camel-values'
import { debeziumHazards } from './debezium'
import { genericSalesforceHazards } from './generic-salesforce'
import { googleKameletHazards, pubSubHazards } from './google'
import { httpHazards } from './http'
import { mirrorHazards } from './mirror-maker'
import { s3SftpHazards } from './s3-sftp'
import { salesforceHazards } from './salesforce'

const CAMEL_FAMILIES = [
  camelSinkHazards,
  camelSourceHazards,
  googleKameletHazards,
  httpHazards,
  s3SftpHazards,
  salesforceHazards,
  genericSalesforceHazards,
  camelValueHazards,
]

/**
 * The settings of a config that lose, repeat or damage data, each with its cure where that is mechanical. It goes by
 * the config and its plugin's version alone. The config may hold opened secrets, so a message quotes no value.
 */
export function findHazards(config: Config, version?: string): Hazard[] {
  const camel = asCamel(config, version)
  return camel
    ? CAMEL_FAMILIES.flatMap((find) => find(camel))
    : [...mirrorHazards(config), ...debeziumHazards(config), ...pubSubHazards(config)]
}

/** A cure may be made from a key's old value, so there is none for a key that is secret. */
export function withoutSecretFixes(hazards: Hazard[], secretKeys: ReadonlySet<string>): Hazard[] {
  return hazards.map(({ fix, ...hazard }) => {
    const hidden = [hazard.key, ...Object.keys(fix?.also ?? {})].some((key) => secretKeys.has(key))
    return fix && !hidden ? { ...hazard, fix } : hazard
  })
}
