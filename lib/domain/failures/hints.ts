import { headings } from './trace'

const REJECTED_ROW = /^org\.hibernate\.exception\.(ConstraintViolation|Data)Exception/m
const LOGIN_REFUSED =
  /Authentication(Exception|Failed)|authentication (failed|failure)|Auth fail|Login(Exception| failed)|invalid_(grant|client)|INVALID_LOGIN|UNAUTHENTICATED|Unauthorized|Access denied for user|InvalidAccessKeyId|SignatureDoesNotMatch|(status ?code|HTTP)\W{0,3}401\b/i
const TLS_REFUSED = /SSLHandshakeException|PKIX path|CertificateException|CertPath\w*Exception/
const UNKNOWN_HOST = /UnknownHostException|UnresolvedAddressException|No resolvable bootstrap/
const UNREACHABLE =
  /Connection (to \S+ )?refused|NoRouteToHost|Connect(ion)? timed out|ConnectTimeout|Network is unreachable|java\.net\.ConnectException/i
/** A plain 500 is left out: many services answer a record that they cannot take with it. */
const UNAVAILABLE =
  /(status ?[cC]ode|HTTP)\W{0,3}(408|429|50[234])\b|SocketTimeoutException|NoHttpResponseException|Connection reset|\bUNAVAILABLE\b|DEADLINE_EXCEEDED|Mongo(Timeout|Socket\w*)Exception|Communications link failure/

/**
 * The more telling patterns come first: a refused login is often wrapped in a failure to connect, and a rejected row is
 * quoted, whatever words it holds.
 */
const HINTS: [RegExp, string][] = [
  [
    /Could not initialize dead letter queue/,
    "Kafka Connect could not create the dead-letter topic. Create it, or ask for the ACLs Create, Describe and Write on it for Connect's principal, and check that its replication factor fits the brokers. Or clear the topic under Error handling.",
  ],
  [
    REJECTED_ROW,
    'The target database rejects a row: a value does not fit its column, or breaks a constraint. Change the column or the constraint. Then restart the task, or resend the row if it has been set aside.',
  ],
  [
    /no unique or exclusion constraint matching the ON CONFLICT/,
    "The target table has no primary key on the columns of the records' key. Add one, and restart the task.",
  ],
  [
    /NoTypeConversionAvailableException: [^\n]*\b(\w*Map|Struct)\b/,
    'The value has fields, which this sink cannot send, so every such record fails. Read it as bytes, or end the transforms with an ExtractField that picks a text.',
  ],
  [
    /Could not find table: /,
    'The target table does not exist, and the sink did not create it. Create it, or set schema.evolution to basic and check that its schema exists and that the user may create tables there.',
  ],
  [
    /Cannot alter table .* because schema evolution is disabled/,
    'The target table lacks a column that the records have. Add it, or set schema.evolution to basic.',
  ],
  [
    /No table filters found for filtered publication/,
    'No listed table exists in this database. Check the database name, and write each table as schema.table.',
  ],
  [
    /JsonConverter with schemas\.enable requires/,
    "The sink expects schemas, and the records have none. Set the source's Format to \"JSON with schemas\", and move the sink's offsets past the older records. If the sink can do without, set its converters' schemas.enable to false.",
  ],
  [
    /primary key mode 'record_key' cannot have null schema/,
    'The sink needs a key with a schema. Give the source\'s table a primary key, and set Format to "JSON with schemas" or Avro on both connectors.',
  ],
  [
    /(Topic|Group|Cluster|TransactionalId)AuthorizationException/,
    "Kafka denies the connector access. Ask for an ACL on its topics and its consumer group for Connect's principal.",
  ],
  [
    LOGIN_REFUSED,
    'The other system refuses the credentials. Check the user name and the secret, and whether either has expired.',
  ],
  [
    /AccessDenied|permission.denied|Forbidden|not authori[sz]ed|insufficient.(access|privilege)|(status ?code|HTTP)\W{0,3}403\b/i,
    'The account lacks a permission. Grant it access to what the connector reads or writes.',
  ],
  [
    TLS_REFUSED,
    "The TLS handshake fails. Check the server's certificate and host name, and that the Connect workers trust its issuer.",
  ],
  [UNKNOWN_HOST, 'The Connect workers cannot resolve a host name. Check its spelling, and that their DNS knows it.'],
  [
    UNREACHABLE,
    'The Connect workers cannot reach a host. Check the address and the port, that the service is up, and any firewall between.',
  ],
  [
    /Unknown magic byte|JsonParseException|SerializationException|Converting byte\[\] to Kafka Connect data failed|Invalid schema type for \w+Converter/,
    'The converter does not fit the records. Set key.converter and value.converter, and their schemas.enable, to the format that the topic holds.',
  ],
  [
    /UnknownTopicOrPartition|UNKNOWN_TOPIC_OR_PARTITION|not present in metadata/,
    'A topic does not exist. Create it, or correct its name in the config.',
  ],
  [
    /NoSuchFileException|FileNotFoundException|No such file/i,
    'A file or folder is missing. Check the path: a local one has to exist on every Connect worker.',
  ],
  [
    /RecordTooLargeException/,
    "A record is larger than Kafka allows. Raise the topic's max.message.bytes and the producer's max.request.size, or send less.",
  ],
  [
    /ClassNotFoundException|NoClassDefFoundError|NoSuchEndpointException|No suitable driver/,
    'The config names a class, driver or component that the Connect workers do not have. Correct the name, or have it installed.',
  ],
  [/OutOfMemoryError/, 'The Connect worker ran out of memory. Use smaller batches, or give the workers more heap.'],
]

const MAX_HEADING = 2000

const messagesOf = (trace: string): string =>
  headings(trace)
    .map((heading) => heading.slice(0, MAX_HEADING))
    .join('\n')

const tells = (trace: string, ...patterns: RegExp[]): boolean => patterns.some((each) => each.test(messagesOf(trace)))

export const isLoginRefused = (trace: string): boolean => tells(trace, LOGIN_REFUSED)
export const isUnreachable = (trace: string): boolean => tells(trace, UNKNOWN_HOST, UNREACHABLE, TLS_REFUSED)

/** Whether Debezium's JDBC sink has failed on a row's own values. */
export const isRejectedRow = (trace: string): boolean =>
  tells(trace, REJECTED_ROW) && trace.includes('io.debezium.connector.jdbc.JdbcSinkConnectorTask.put(')

/** Whether a delivery failed in a way that any other record would have too. */
export const isOutage = (trace: string): boolean => isUnreachable(trace) || tells(trace, LOGIN_REFUSED, UNAVAILABLE)

/** What to try about a common failure. It quotes nothing, so anyone may see it. */
export function failureHint(trace: string): string | undefined {
  const text = messagesOf(trace)
  return HINTS.find(([pattern]) => pattern.test(text))?.[1]
}

const TASKLESS: [RegExp, string][] = [
  [
    /MirrorSource/,
    'MirrorMaker does this when no topic on the source cluster matches "topics", or when it cannot reach or sign in to that cluster.',
  ],
  [
    /MirrorCheckpoint/,
    'MirrorMaker does this when no group that matches "groups" has committed offsets on the mirrored topics, or when it cannot reach the source cluster.',
  ],
  [/MirrorHeartbeat/, 'MirrorMaker does this when heartbeats are switched off, or their interval is negative.'],
  [/JdbcSource/, 'Probably no table matches its filters, or its database user may see none.'],
]

/** The likely reason why a connector of this class runs with no tasks. */
export const tasklessCause = (className: string): string =>
  TASKLESS.find(([pattern]) => pattern.test(className))?.[1] ??
  "Usually nothing matches its topics, tables or groups. The Connect worker's log may say more."
