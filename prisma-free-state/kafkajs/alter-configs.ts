import Encoder from 'kafkajs/src/protocol/encoder.js'
import { BufferReader } from './buffer-reader'
import { exchange, type RawBroker } from './cluster'

const ALTER_CONFIGS = 33
const INCREMENTAL_ALTER_CONFIGS = 44
const TOPIC = 2
const SET = 0

export interface AlterResult {
  errorCode: number
  /** The broker's own words, which kafkajs drops. */
  message: string | null
}

export const altersIncrementally = (broker: RawBroker): boolean => INCREMENTAL_ALTER_CONFIGS in broker.versions

/**
 * IncrementalAlterConfigs v0, which kafkajs lacks, and which leaves the other settings alone. A broker without it gets
 * AlterConfigs v0, which differs by one byte for each setting, and resets every setting that is not sent.
 */
export function alterConfigs(
  broker: RawBroker,
  topic: string,
  configs: Record<string, string>,
  validateOnly: boolean,
): Promise<AlterResult> {
  const incremental = altersIncrementally(broker)
  async function encode(): Promise<Encoder> {
    const entries = Object.entries(configs)
    const encoder = new Encoder().writeInt32(1).writeInt8(TOPIC).writeString(topic).writeInt32(entries.length)
    for (const [name, value] of entries) {
      encoder.writeString(name)
      if (incremental) encoder.writeInt8(SET)
      encoder.writeString(value)
    }
    return encoder.writeBoolean(validateOnly)
  }
  const apiKey = incremental ? INCREMENTAL_ALTER_CONFIGS : ALTER_CONFIGS
  return exchange(broker, { apiKey, apiVersion: 0, apiName: 'AlterConfigs', encode }, (raw) => {
    const reader = new BufferReader(raw)
    reader.skip(8) // throttle time, one resource
    return { errorCode: reader.int16(), message: reader.text(reader.int16()) }
  })
}
