import type { FieldError } from '@/lib/base/problem'
import { couldBeRegion, isKnownRegion, nearestRegion } from '@/lib/domain/catalog/aws-regions'
import { asCamel, isOn, optionOf, type CamelConnector } from '@/lib/domain/catalog/camel/connector'
import type { Config } from '@/lib/domain/connector/config'
import { referencesIn } from '@/lib/domain/secrets/references'

/** An option's text as Camel takes it: '' if it is absent, and undefined if a reference hides it. */
function textOf(camel: CamelConnector, option: string): string | undefined {
  const [, value = ''] = optionOf(camel, option) ?? []
  return referencesIn(value).length > 0 ? undefined : value.replace(/^RAW\((.*)\)$/s, '$1')
}

/** A compatible service at an endpoint of its own may name its regions as it likes. */
function doubtfulRegion(camel: CamelConnector | undefined, passes: (name: string) => boolean): FieldError | undefined {
  if (!camel?.kamelet || !camel.system.startsWith('aws') || isOn(camel, 'overrideEndpoint')) return undefined
  const [[key] = [], region] = [optionOf(camel, 'region'), textOf(camel, 'region')]
  if (!key || !region || passes(region)) return undefined
  const value = nearestRegion(region)
  const doubt = couldBeRegion(region)
    ? 'Patchbay knows no such region, though it may be new.'
    : 'AWS has no such region.'
  return { key, message: `${doubt} Did you mean ${value}?`, fix: { label: 'Use this region', value } }
}

/** An archived object's name is the archive's prefix and then its own whole name. */
export function archiveLoop(camel: CamelConnector): FieldError | undefined {
  const [key] = optionOf(camel, 'destinationBucket') ?? []
  if (camel.system.startsWith('google') || !key?.endsWith('.destinationBucket') || !isOn(camel, 'moveAfterRead'))
    return undefined
  const bucket = optionOf(camel, 'bucketNameOrArn')?.[1].replace(/^arn:.*:/, '')
  const [prefix, archive] = [textOf(camel, 'prefix'), textOf(camel, 'destinationBucketPrefix')]
  if (bucket !== camel.config[key]!.trim() || prefix === undefined) return undefined
  if (prefix === '') {
    const message =
      'The connector reads this whole bucket, so it would read its own archive without end. Use another bucket, or give a name prefix such as "incoming/" and an archive prefix such as "done/".'
    return { key, message }
  }
  if (archive === undefined || !(archive + prefix).startsWith(prefix)) return undefined
  return {
    key: `${key}Prefix`,
    message:
      'Archived objects would still start with the name prefix, and be read again without end. Use an archive prefix outside it, or another bucket.',
  }
}

function fifoQueue(camel: CamelConnector): FieldError | undefined {
  const [key, queue] = optionOf(camel, 'queueNameOrArn') ?? []
  if (!key || !camel.kamelet || camel.system !== 'awssqs' || camel.direction !== 'sink') return undefined
  const message =
    "This plugin cannot set the message group that a FIFO queue needs. Use a standard queue, or Camel's aws-sqs-fifo-sink plugin."
  return queue?.endsWith('.fifo') ? { key, message } : undefined
}

/** What cannot work on Camel's AWS connectors. No message quotes a value. */
export function checkAws(config: Config): FieldError[] {
  const camel = asCamel(config)
  return camel ? [doubtfulRegion(camel, couldBeRegion), archiveLoop(camel), fifoQueue(camel)].filter((e) => !!e) : []
}

/** A region that is well formed but unknown is a typo or a new region, so it does not stop a save. */
export function warnRegion(config: Config): FieldError[] {
  const warning = doubtfulRegion(asCamel(config), (name) => isKnownRegion(name) || !couldBeRegion(name))
  return warning ? [warning] : []
}
