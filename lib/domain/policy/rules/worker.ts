import { byKey } from '@/lib/base/by-key'
import { simpleName } from '@/lib/domain/plugins/plugin'
import { eachKey, type Check, type PolicyInput } from '@/lib/domain/policy/rule'
import { hasReference } from '@/lib/domain/secrets/references'
import { keyWords } from '@/lib/domain/secrets/secrets'
import { IDENTITY_CHECKS } from './identity'

/** Matched against a key's words, so `privateKeyFile` is `private.key.file`. */
const FILE_KEY =
  /(^|\.)((key|trust)\.?store(\.(location|path|file|resource|url))?|ssl\..*location|ssl\.?(root\.?cert|cert|key)|kinit\.cmd|keytab(\.path)?|(private\.key|credentials?)\.(file|path|uri)|file\.(path|filename)|(known\.hosts|signal)\.file|hadoop\.conf\.dir)$/
/** A JDBC driver's options that read or write files or load classes, in a URL or as keys of their own. */
const DRIVER_OPTION =
  /(^|[.?&;(,:])\s*(allow(Load|UrlIn)LocalInfile(InPath)?|allowLocalInfile|autoDeserialize|\w+Interceptors|propertiesTransform|socketFactory|ssl(factory|hostnameverifier|passwordcallback|rootcert|cert|key)|authenticationPluginClassName|loggerFile)\s*(=(?!false([&;),]|$))|$)/i
const EMBEDDED_DATABASE = /^jdbc:(h2|sqlite|derby|hsqldb|duckdb):/i
/** Debezium puts these into its driver's URL. */
const PART_OF_URL = /^database\.(dbname|hostname|names|instance)$/
const KEY_FILE = /^(google\.)?keyfile$/
const CAMEL_RESOURCE = /^(file|classpath|resource|bean|ref):/i

const unescaped = (url: string): string =>
  url.replace(/%([0-7][0-9a-f])/gi, (_all, hex: string) => String.fromCharCode(parseInt(hex, 16)))

const isFileKey = byKey((key) => FILE_KEY.test(keyWords(key)))

function namesFile(key: string, value: string): boolean {
  if (isFileKey(key) && !/^(true|false)$/i.test(value)) return true
  if (/^(database|driver|connection)\./.test(key) && DRIVER_OPTION.test(key)) return value !== 'false'
  if (/^jdbc:/i.test(value)) return EMBEDDED_DATABASE.test(value) || DRIVER_OPTION.test(unescaped(value))
  if (PART_OF_URL.test(key)) return /[?&;(]/.test(value)
  if (KEY_FILE.test(key)) return value.startsWith('/')
  return key.startsWith('camel.') && CAMEL_RESOURCE.test(value)
}

const DATABASE_URL = /(^|\.)(connection|database|db|data\.?source|driver)\.url$|(^|\.)jdbc\.(.*\.)?(ur[il]|string)$/
/** Their `connection.url` is an HTTP address. */
const SEARCH_ENGINE = /^(Elastic|Open)search/i

function takesJdbcUrl(key: string, { className, config }: PolicyInput): boolean {
  if (key === 'iceberg.catalog.uri')
    return /jdbc/i.test(`${config['iceberg.catalog.type']} ${config['iceberg.catalog.catalog-impl']}`)
  if (/jdbc/i.test(className) && /^(connection\.)?(ur[il]|string)$/.test(keyWords(key))) return true
  return DATABASE_URL.test(keyWords(key)) && !SEARCH_ENGINE.test(simpleName(className))
}

/** Why a reference in this value may stand for what `namesFile` refuses, and what to do instead. */
function unreadable(key: string, value: string, input: PolicyInput): string | undefined {
  if (!hasReference(value)) return undefined
  const start = value.slice(0, value.indexOf('${')).toLowerCase()
  if (start.startsWith('jdbc:') || ('jdbc:'.startsWith(start) && takesJdbcUrl(key, input)) || PART_OF_URL.test(key))
    return "A reference here may add driver options that reach the worker's files. Write this out, and keep references for the keys of the user and the password."
  if (KEY_FILE.test(key) && input.config.keySource?.trim().toUpperCase() !== 'JSON')
    return 'A reference here may name a file on the worker. Set keySource to JSON, and refer to the key itself.'
}

const files = eachKey((key, value, input) => {
  const message = namesFile(key, value)
    ? 'This reaches files or programs on the worker. Leave that out, or ask an admin to set it.'
    : unreadable(key, value, input)
  return message ? { rule: 'worker-files', message, grants: 'credentials' } : undefined
})

export const WORKER_CHECKS: Check[] = [files, ...IDENTITY_CHECKS]
