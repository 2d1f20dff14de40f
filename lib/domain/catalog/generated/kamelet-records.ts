import type { Kamelet } from '@/lib/domain/catalog/camel/kamelets'
import type { Rule } from '@/lib/domain/catalog/card'
import { NO_HEADERS, WAIT_FOR_KAFKA } from '@/lib/domain/catalog/cards/camel-classes'
import { RETRIES, SKIP_TOMBSTONES, USE_ERROR_HANDLER } from '@/lib/domain/catalog/cards/camel-delivery'
import { BYTES_CONVERTER, fixed, STRING_CONVERTER, TRANSFORMS } from '@/lib/domain/catalog/cards/common'

/** How a generated card carries records between Kafka and its Kamelet. */
export interface KameletRecords {
  valueConverter: string
  rules: Rule[]
  notes: string[]
}

/** Sources whose body is text or a number, which the converter for bytes refuses. */
const GIVES_TEXT = /^(aws-sqs|chuck-norris|counter|cron|kafka|mail-imap|redis|ssh|timer)-/

/** Sources whose body can be a stream. It is read once, so a second topic would get an empty record. */
export const GIVES_STREAM =
  /^(aws-(kinesis|s3-event)|azure-storage-(blob-(source|event)|datalake|files|queue)|dropbox|ftps?-|google-storage-event|webhook)/

/** Sources whose body is text or bytes, as each message has it. */
const GIVES_EITHER = /^(jms|spring-rabbitmq)-/

/** No converter takes a stream, or both text and bytes, so Camel's transform makes bytes first. It refuses a null. */
const TO_BYTES: Rule[] = [
  { key: 'transforms', items: ['toBytes'] },
  { key: 'predicates', items: ['isTombstone'] },
  ...fixed({
    'transforms.toBytes.type': 'org.apache.camel.kafkaconnector.transforms.CamelTypeConverterTransform$Value',
    'transforms.toBytes.target.type': 'java.nio.ByteBuffer',
    'transforms.toBytes.predicate': 'isTombstone',
    'transforms.toBytes.negate': 'true',
    'predicates.isTombstone.type': `${TRANSFORMS}.predicates.RecordIsTombstone`,
  }),
]

/** Bytes are the default, since that converter fails on any other body, where the one for text would write its name. */
function fromSource(name: string): KameletRecords {
  const converts = GIVES_STREAM.test(name) || GIVES_EITHER.test(name)
  return {
    valueConverter: GIVES_TEXT.test(name) ? STRING_CONVERTER : BYTES_CONVERTER,
    rules: [...(converts ? TO_BYTES : []), { key: 'camel.main.streamCachingEnabled', value: 'false' }, WAIT_FOR_KAFKA],
    notes: [
      'Each task reads on its own, so two tasks can send everything twice.',
      ...(converts ? ["It needs Kafka Connect 3.8 or later, with UTF-8 as Java's default character set."] : []),
    ],
  }
}

/** Sinks that store or send a body as it is. The others parse it or embed it in text, where bytes would become base64. */
const TAKES_BYTES =
  /^(aws-(kinesis|s3)|azure-(eventhubs|functions|servicebus|storage-(blob|datalake|files))|ceph|dropbox|exec|s?ftps?|google-(pubsub|storage)|http|ibm-cos|jms|minio|mqtt5?|nats|pulsar|scp|spring-rabbitmq)-/

export function kameletRecords({ name, direction }: Kamelet): KameletRecords {
  if (direction === 'source') return fromSource(name)
  const bytes = TAKES_BYTES.test(name)
  return {
    valueConverter: bytes ? BYTES_CONVERTER : STRING_CONVERTER,
    rules: [...SKIP_TOMBSTONES, ...RETRIES, USE_ERROR_HANDLER, ...NO_HEADERS],
    notes: bytes ? [] : ['Records are read as UTF-8 text, so this sink is not for binary ones.'],
  }
}
