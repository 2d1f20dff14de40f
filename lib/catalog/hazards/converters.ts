import { splitList, type Config } from '@/lib/connector/config'
import { simpleName } from '@/lib/connector/plugin'

export const LEAVES_THE_VALUE = /^(InsertHeader|DropHeaders|RegexRouter|TimestampRouter|Filter|\w+\$Key)$/

/** Connect also takes a converter's simple name, with or without `Converter`. */
export const usesConverter = (config: Config, kind: 'String' | 'ByteArray'): boolean =>
  simpleName(config['value.converter']?.trim() ?? '').replace(/Converter$/, '') === kind

/** A transform of the value depends on its type, so another converter could break it. */
export const leavesValueAlone = (config: Config): boolean =>
  splitList(config.transforms).every((alias) =>
    LEAVES_THE_VALUE.test(simpleName(config[`transforms.${alias}.type`]?.trim() ?? '')),
  )
