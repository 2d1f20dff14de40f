import { serviceAccountOf } from '@/lib/catalog/check-field'
import { findKamelet } from '@/lib/catalog/kamelets'
import { byKey } from '@/lib/connector/by-key'
import { isReference } from '@/lib/connector/references'
import { HIDDEN, isSealed, keyWords } from '@/lib/connector/secrets'
import { eachKey, type Check, type Subject } from '@/lib/policy/finding'

/** Matched against a key's words, so `privateKeyFile` is `private.key.file`. */
const FILE_KEY =
  /(^|\.)((key|trust)\.?store(\.(location|path|file|resource|url))?|ssl\..*location|ssl\.?(root\.?cert|cert|key)|kinit\.cmd|keytab(\.path)?|(private\.key|credentials?)\.(file|path|uri)|file\.(path|filename)|(known\.hosts|signal)\.file)$/
/** A JDBC driver's options that read or write files or load classes, in a URL or as keys of their own. */
const DRIVER_OPTION =
  /(^|[.?&;(,:])\s*(allow(Load|UrlIn)LocalInfile(InPath)?|allowLocalInfile|autoDeserialize|\w+Interceptors|propertiesTransform|socketFactory|ssl(factory|hostnameverifier|passwordcallback|rootcert|cert|key)|authenticationPluginClassName|loggerFile)\s*(=(?!false([&;),]|$))|$)/i
const EMBEDDED_DATABASE = /^jdbc:(h2|sqlite|derby|hsqldb|duckdb):/i
const CAMEL_RESOURCE = /^(file|classpath|resource|bean|ref):/i

const unescaped = (url: string): string =>
  url.replace(/%([0-7][0-9a-f])/gi, (_all, hex: string) => String.fromCharCode(parseInt(hex, 16)))

const isFileKey = byKey((key) => FILE_KEY.test(keyWords(key)))

function namesFile(key: string, value: string): boolean {
  if (isFileKey(key) && !/^(true|false)$/i.test(value)) return true
  if (/^(database|driver|connection)\./.test(key) && DRIVER_OPTION.test(key)) return value !== 'false'
  if (/^jdbc:/i.test(value)) return EMBEDDED_DATABASE.test(value) || DRIVER_OPTION.test(unescaped(value))
  if (/^database\.(dbname|hostname)$/.test(key)) return /[?&;(]/.test(value)
  if (/^(google\.)?keyfile$/.test(key)) return value.startsWith('/')
  return key.startsWith('camel.') && CAMEL_RESOURCE.test(value)
}

const files = eachKey((key, value) =>
  namesFile(key, value)
    ? {
        rule: 'worker-files',
        message: 'This reaches files or programs on the worker. Leave that out, or ask an admin to set it.',
        lends: 'credentials',
      }
    : undefined,
)

const switches = eachKey((key, value) => {
  const borrows =
    (/^camel\..*\.use(Default|Profile)CredentialsProvider$/.test(key) && !/^false$/i.test(value)) ||
    /^camel\..*\.profileCredentialsName$/.test(key) ||
    (/^camel\..*\.credentialType$/.test(key) && /identity|\$\{/i.test(value))
  const message = "This signs in as the worker itself. Give the connector your team's own credentials."
  return borrows ? { rule: 'worker-identity', message, lends: 'worker' } : undefined
})

function googleKeysOf({ className }: Subject): string[] {
  if (className.startsWith('com.google.pubsub.kafka.')) return ['gcp.sa.credentials.json', 'gcp.credentials.json']
  return (findKamelet(className)?.keys ?? []).filter(({ name }) => name === 'serviceAccountKey').map(({ key }) => key)
}

function isServiceAccount(value: string): boolean {
  if (value === HIDDEN || isSealed(value) || isReference(value) || serviceAccountOf(value)) return true
  try {
    return serviceAccountOf(atob(value)) !== undefined
  } catch {
    return false
  }
}

/** Without a key, Google's library takes the host's identity. Its other kinds of credential read files or run commands. */
const google: Check = (subject) => {
  const keys = googleKeysOf(subject)
  const given = keys.filter((key) => subject.config[key]?.trim())
  const faulty =
    given.length > 0 ? given.filter((key) => !isServiceAccount(subject.config[key]!.trim())) : keys.slice(0, 1)
  const message =
    "Give a service account's JSON key. With anything else, the connector may sign in as the worker itself."
  return faulty.map((key) => ({ key, rule: 'worker-identity', message, lends: 'worker' }))
}

export const WORKER_CHECKS: Check[] = [files, switches, google]
