import { headings } from './trace'

/**
 * A plugin's exception can quote a record in any words, so no search for quotes can be trusted. Where a task may have
 * held a record, a trace keeps only what is known to be none: classes, frames, and the phrases below.
 */

export const WITHHELD = '[details withheld]'

const NAME = String.raw`"[\w.$ -]{1,80}"`
/** Fixed words of well-known messages. A name in one is a table's, a column's or a constraint's. */
const PHRASES = new RegExp(
  [
    'Tolerance exceeded in error handler',
    'Exiting WorkerSinkTask due to unrecoverable exception',
    'Unrecoverable exception (from producer send callback|trying to send)',
    String.raw`Converting byte\[\] to Kafka Connect data failed due to serialization error`,
    'JsonConverter with schemas.enable requires "schema" and "payload" fields and may not contain additional fields',
    'Unrecognized token|Unexpected character|Unexpected end-of-input|Unknown magic byte|For input string',
    'Only (Struct|Map) objects supported|Unknown field|is not a valid field name|Invalid null value|null used for required field',
    'Exchange delivery has failed|HTTP operation failed|with statusCode: [1-5]\\d\\d',
    'An exception occurred in the change event producer|Failed to process a sink record|Error while processing event',
    `null value in column ${NAME}( of relation ${NAME})?`,
    `violates (not-null|unique|check|foreign key|exclusion) constraint( ${NAME})?`,
    `(relation|column|schema|database|publication|replication slot) ${NAME}( of relation ${NAME})? (does not exist|already exists|is active)`,
    String.raw`(value too long|invalid input syntax) for type (character varying|character|integer|bigint|numeric|boolean|uuid|json|date|timestamp)(\(\d+\))?`,
    'permission denied( for (table|schema|database))?|password authentication failed|Access denied for user',
    'a foreign key constraint fails|Duplicate entry|Data too long|Could not find table|Connection refused|Connection reset|Communications link failure',
  ].join('|'),
  'g',
)
/** The network, the JVM and Kafka's client speak of addresses, sizes and rights. */
const SILENT_ON_RECORDS =
  /^(java\.net\.(Connect|Socket|SocketTimeout|UnknownHost|NoRouteToHost)Exception|javax\.net\.ssl\.\w+|java\.lang\.OutOfMemoryError|org\.apache\.kafka\.common\.errors\.(\w+Authorization|\w*Authentication|RecordTooLarge|Timeout|UnknownTopicOrPartition|ProducerFenced)Exception)$/

const FRAME = /^\t+(at [\w$.@/<>-]+\((Native Method|Unknown Source|[\w$<>.-]+(:\d+)?)\)|\.\.\. \d+ more)$/
const HEADING = /^(\t*(?:Caused by|Suppressed): )?((?:[a-z_][\w$]*\.)+[A-Z][\w$]*)(?:: ?|$)/
const STARTING =
  /^\tat \S*org\.apache\.kafka\.connect\.runtime\.(\w+\.initializeAndStart|WorkerTask\.doStart|Worker\.start\w*Task)\(/m
const RUNNING = /^\tat \S*org\.apache\.kafka\.connect\.runtime\.\w+Task\.execute\(/m
const MAX_PHRASES = 3

function keptOf(className: string, message: string): string {
  if (SILENT_ON_RECORDS.test(className) && !message.includes('\n')) return message
  const phrases = [...new Set(message.match(PHRASES))].slice(0, MAX_PHRASES)
  const rest = phrases.reduce((left, phrase) => left.replace(phrase, ''), message)
  return [phrases.join(' … '), /[^\s.:!]/.test(rest) && WITHHELD].filter(Boolean).join(' ')
}

/** A task's trace without what may be a record's content. A task that failed to start has seen no record. */
export function withholdRecords(trace: string): string {
  if (STARTING.test(trace) && !RUNNING.test(trace)) return trace
  const kept: string[] = []
  let message: string[] = []
  const endMessage = (): void => {
    const text = message.join('\n')
    const [heading = '', lead = '', className = ''] = HEADING.exec(text) ?? []
    const words = keptOf(className, text.slice(heading.length))
    if (text.trim()) kept.push(lead + [className, words].filter(Boolean).join(': '))
    message = []
  }
  // A message runs to the next frame, however many lines it has.
  for (const line of trace.trim().split(/\r?\n/)) {
    if (FRAME.test(line)) {
      endMessage()
      kept.push(line)
    } else message.push(line)
  }
  endMessage()
  return kept.join('\n')
}

/** The innermost exception without a record's content, so that two failures of one cause compare equal. */
export const withheldCause = (trace: string): string => headings(withholdRecords(trace)).at(-1)!
