import { asCamel } from '@/lib/domain/catalog/camel/connector'
import { KAMELETS } from '@/lib/domain/catalog/camel/kamelets'
import type { Direction } from '@/lib/domain/catalog/card'
import { kameletRecords } from '@/lib/domain/catalog/generated/kamelet-records'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'

export const LEAVES_THE_VALUE = /^(InsertHeader|DropHeaders|RegexRouter|TimestampRouter|Filter|\w+\$Key)$/

/** Connect also takes a converter's simple name, with or without `Converter`. */
export const usesConverter = (config: Config, kind: 'String' | 'ByteArray'): boolean =>
  simpleName(config['value.converter']?.trim() ?? '').replace(/Converter$/, '') === kind

/** The simple names of its transforms' classes. */
export const transformsOf = (config: Config): string[] =>
  splitList(config.transforms).map((alias) => simpleName(config[`transforms.${alias}.type`]?.trim() ?? ''))

/** A transform of the value, or a data format of Camel's, depends on its type, so another converter could break it. */
export const leavesValueAlone = (config: Config): boolean =>
  transformsOf(config).every((name) => LEAVES_THE_VALUE.test(name)) &&
  !Object.keys(config).some((key) => /^camel\.(source|sink)\.(un)?marshal$/.test(key) && config[key]!.trim())

/** The systems for which a generated card chooses this converter. */
export const systemsWith = (direction: Direction, converter: string): Set<string> =>
  new Set(
    KAMELETS.filter(
      (each) => each.direction === direction && kameletRecords(each).valueConverter === converter,
    ).flatMap((each) => asCamel({ 'connector.class': each.class })?.system ?? []),
  )

/** Camel can send fields only with a data format that writes them out. Its log shows anything. */
export function cannotSendFields(config: Config): boolean {
  const camel = asCamel(config)
  return camel?.direction === 'sink' && camel.system !== 'log' && !config['camel.sink.marshal']?.trim()
}

/** Other Camel sinks may take a map, as SQL's does. */
export const sendsOnlyPayload = (config: Config): boolean =>
  cannotSendFields(config) && /^(https?|aws2?-s3|google-storage|s?ftps?|file)$/.test(asCamel(config)!.system)
