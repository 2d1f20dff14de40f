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

/** Whether it is a Camel sink with no data format to write fields out. The log sink needs none. */
export function lacksDataFormat(config: Config): boolean {
  const camel = asCamel(config)
  return camel?.direction === 'sink' && camel.system !== 'log' && !config['camel.sink.marshal']?.trim()
}

/** These sinks send only text or bytes. Others may take a map, as SQL's does. */
export const cannotSendFields = (config: Config): boolean =>
  lacksDataFormat(config) && /^(https?|aws2?-s3|google-storage|s?ftps?|file)$/.test(asCamel(config)!.system)
