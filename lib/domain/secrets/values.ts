import { isAmbiguousName, isSecretName, keyWords } from './names'

/**
 * Finds credentials inside values. A value may have 256 KiB, so every repeat that could start anywhere is bounded or
 * starts only at the start of a word.
 */

/** Stands for a reference in the text that these functions take. */
const REFERENCE = '\0'

export const withoutReferences = (value: string): string =>
  value.replaceAll(REFERENCE, '_').replace(/\$\{[\w.-]{1,64}:[^{}]{1,1000}\}/g, REFERENCE)

/** Such as `REF:REF` or `Bearer REF`. */
export const isOnlyReferences = (text: string): boolean =>
  text.includes(REFERENCE) && /^((bearer|basic|token|apikey|splunk) )?[\0\s:@/,;|=]*$/i.test(text)

const CREDENTIALS = [
  /^[^/\s:@]*:[^\s@/][^\s@]*@/,
  /\/\/[^/\s:@]{0,100}:[^\s@]{1,300}@|https?:\/\/[^/\s:@]{1,300}@/,
  /^jdbc:oracle:\w+:[^/@\s]*\/[^@\s]+@/i,
  /[?&](sig|key|code)=[^\s"'&;,\\]/i,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/,
  /(^|[:="] ?)(Bearer|Basic(?! [A-Z]?[a-z]+([\s.,:!]|$))) [\w+/=.~-]{6}/,
  /(?<![\w-])(eyJ[\w-]{8,}\.eyJ|xox[abprs]-\d|gh[opsu]_\w{30}|github_pat_|glpat-|sk_live_|AIza[\w-]{35})/,
  /hooks\.slack\.com\/(services|workflows|triggers)\/\w|discord(app)?\.com\/api\/webhooks\/\w|\.office\.com\/webhook\w{0,4}\/\w|api\.telegram\.org\/bot\d/,
]

/** A login, or a long mixture that is no name of a method. */
export const looksGenerated = (text: string): boolean =>
  /^[^\s:]+:\S+$/.test(text) || (text.length >= 16 && /\d/.test(text) && /[a-z]/.test(text))

/** `name=value`, `name: value` or `"name": "value"`. It looks ahead at the value, which may hold further options. */
const OPTION = /(?<![\w.-])([\w.-]+)\\?["']?\s{0,8}([=:])(?!=\s)(?=(\s{0,8})(\\?["'])?([^"'&;,|\\\n]{0,100}))/g
/** People choose these, so even a plain word can be one. */
const CHOSEN = /pass|pw|authorization|user\.?info/
/** Such as `is_secret = 'N'`. */
const FLAG = /(^|\.)(is|has)\./
const FLAG_VALUE = /^([yntf01]|yes|no|true|false)$/i

function hasSecretOption(text: string, sql: boolean): boolean {
  for (const { 1: name = '', 2: sign, 3: space, 4: quote, 5: rest = '', index } of text.matchAll(OPTION)) {
    const [value = ''] = rest.trimStart().split(/\s/)
    if (value === '' || isOnlyReferences(value) || isOnlyReferences(rest)) continue
    if (isAmbiguousName(name) && !sql && looksGenerated(value)) return true
    if (!(isSecretName(name) || /signature$/i.test(name)) || keyWords(name).endsWith('.id')) continue
    if (FLAG.test(keyWords(name)) && FLAG_VALUE.test(value)) continue
    if (quote) return true
    // In SQL, what is not quoted is a column or a number.
    if (sql || /^(true|false|null|[01])[)}\]]*$/i.test(value)) continue
    const inSentence = /[a-z] $/i.test(text.slice(Math.max(0, index - 2), index))
    const isWord = sign === ':' && space !== '' && /^[A-Z]?[a-z]{1,11}[.!]?$/.test(value)
    if (!isWord || (CHOSEN.test(keyWords(name)) && (!inSentence || rest.trim() !== value))) return true
  }
  return false
}

/** Keys whose values pair up the names of fields or topics, as in `token:card_ref`. */
const NAME_LIST = /(^|\.)(renames|spec|fields?|columns|(white|black|include\.|exclude\.)list|topics?[\w.]*map(ping)?)$/
const SQL = /^\s*(select|with|insert|upsert|update|delete|merge|where)\s/i
const SQL_KEY = /(^|\.)(query|sql|kcql|where|statements?)(\.(suffix|condition|clause))?$/

export function holdsCredential(key: string, text: string): boolean {
  const literal = text.replaceAll(REFERENCE, '')
  if (CREDENTIALS.some((pattern) => pattern.test(literal))) return true
  if (!/[=:]/.test(text) || (NAME_LIST.test(keyWords(key)) && /^[\w.,:\s*-]*$/.test(text))) return false
  // An HTTP source's `query` is a query string, in which nothing is quoted.
  const sql = SQL.test(text) || (SQL_KEY.test(keyWords(key)) && /\s(=|and|or)\s/i.test(text))
  if (!sql) return hasSecretOption(text, false)
  const strings = text.split("'").filter((_, index) => index % 2 === 1)
  return hasSecretOption(text, true) || strings.some((each) => hasSecretOption(each, false))
}

const HARMLESS_JAAS_OPTION =
  /^(username|clientId|scope|principal|serviceName|useKeyTab|storeKey|useTicketCache|tokenauth|debug|aws(RoleArn|RoleSessionName|StsRegion|ProfileName|DebugCreds)|extension_(logicalCluster|identityPoolId))$/

/** A JAAS line in which each option is a reference, or known to be no secret. */
export function isHarmlessJaas(text: string): boolean {
  const head = /^\s*[\w.$]+LoginModule\s+required/.exec(text)
  if (!head) return false
  const rest = text
    .slice(head[0].length)
    .replace(/\s(\w{1,64})=("[^"]{0,1000}"|'[^']{0,1000}'|[^\s;"']+)/g, (option, name: string, value: string) =>
      HARMLESS_JAAS_OPTION.test(name) || isOnlyReferences(value.replace(/["']/g, '')) ? '' : option,
    )
  return /^[\s;]*$/.test(rest)
}

/** A MongoDB address whose login, if it has one, is made of references. */
export const isPlainMongoAddress = (text: string): boolean =>
  /^mongodb(\+srv)?:\/\/(([\w.-]*|\0):\0@)?[\w.,:[\]\0-]+(\/[\w.\0-]*)?(\?[\w.=&,:$\0-]*)?$/.test(text.trim())
