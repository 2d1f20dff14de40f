import { byKey } from '@/lib/base/by-key'

/** Splits `camel.component.salesforce.clientSecret` into lower-case words joined by dots. */
export const keyWords = byKey((key) =>
  key
    .slice(-200)
    .replace(/([a-z0-9])([A-Z])/g, '$1.$2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1.$2')
    .replace(/[-_]/g, '.')
    .toLowerCase(),
)

/** These count at the end of any word, as in `dbpassword`. */
const ENDINGS =
  'passwords?|passwd|passphrase|passcode|secret|token|credentials?|authorization|api\\.?keys?|(access|account|private|secret)\\.?key'
/** These count only as whole words. */
const WORDS = 'pwd?|pswd|pass|creds|jaas\\.config|user\\.?info|keyfile|keytab|kerberos\\.ticket|client\\.assertion'
/** A key of one of these kinds is a credential. Most others are a record's or a table's. */
const KEY_KINDS =
  'admin|app|application|auth|cipher|client|crypto|decryption|' +
  'developer|encryption|functions?|hmac|ingest|ingestion|insert|integration|json|keystore|licen[cs]e|master|' +
  'pvt|sas|service|shared|signing|sse|sse\\.?c|sse\\.customer|ssl|subscription|tls|write'
const ENCODINGS = 'json|value|base64|b64|id|pem|data|string|contents?|bytes|text|raw'

const SECRET_NAME = new RegExp(
  `(${ENDINGS}|(^|\\.)(${WORDS}|(${KEY_KINDS})\\.?key|cipher\\.data\\.keys))(\\.(${ENCODINGS}))?(\\.?\\d+)?$`,
)
/** Hadoop and Iceberg put the storage account after the name. */
const PER_ACCOUNT =
  /(^|\.)(fs\.azure\.(account\.(key|oauth2\.(client\.secret|user\.password|refresh\.token))|sas(?!\.(token\.(provider|renew)|expiry)))|adls\.sas\.token(?!\.expires))\./

/** Whether a config key, or an option inside a value, is named like a credential. */
export const isSecretName = byKey((name) => SECRET_NAME.test(keyWords(name)) || PER_ACCOUNT.test(keyWords(name)))

/** Names that hold a credential in one plugin, and a method or a switch in the next. */
export const isAmbiguousName = byKey((name) => /(^|\.)(auth|jwt|sas|pat|bearer|cookie|hmac)$/.test(keyWords(name)))
