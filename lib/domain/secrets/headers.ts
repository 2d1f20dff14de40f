import { valueAt, type Config } from '@/lib/domain/connector/config'
import { keyWords } from './names'
import { holdsCredential, isOnlyReferences } from './values'

/** Any HTTP header can carry a credential, so only these are shown. The last few are parameters of their values. */
const HARMLESS =
  /^(accept(-(charset|encoding|language))?|content-(type|encoding|language)|cache-control|connection|pragma|prefer|user-agent|(x-)?(github-)?api-version|odata-(max)?version|x-requested-with|charset|q|version|boundary|max-age|return)$/i

const LIST_KEY = /(^|\.)(\w*headers|header)(\.(additional|static|custom|extra|default|list|json|map))?$/
/** Debezium's `op:operation` renames a field of the record. */
const RENAMES_KEY = /(^|\.)add\.headers$/
/** One key for each header, as in `iceberg.catalog.header.X-Tenant`. */
const HEADER_KEY = /(?:^|\.)(?:catalog\.header\.(.+)|headers?\.([A-Z][\w-]*|\w+-[\w-]+))$/

/** Plugins let the user choose the separator, so whatever comes before a colon or an equals sign counts as a name. */
function listsSecret(text: string): boolean {
  const headers = [...text.matchAll(/(?<![\w-])([\w-]*)["']?\s{0,8}[:=](?=\s{0,8}["']?([^|,;"'\n]{0,200}))/g)]
  // Without values it is a list of names, unless a space stands where the colon should.
  if (headers.length === 0) return /\w\s{1,8}\w/.test(text)
  return headers.some(([, name = '', value = '']) => !HARMLESS.test(name) && !isOnlyReferences(value))
}

/** Whether a value is a header, or a list of them, that could carry a credential. `text` is from `withoutReferences`. */
export function holdsSecretHeader(key: string, text: string, config: Config): boolean {
  if (key.endsWith('.value.literal')) {
    // An InsertHeader transform's literal is as secret as the header that it fills.
    const header = valueAt(config, key.replace(/value\.literal$/, 'header')) ?? ''
    // Camel sends these two as the URL's query string.
    if (/CamelHttp(Raw)?Query\s*$/i.test(header)) return holdsCredential(key, `?${text}`)
    return /auth|token|key|secret|cookie|passw|credential|signature/i.test(header)
  }
  if (!/header/i.test(key)) return false
  const [, inCatalog, named = inCatalog] = HEADER_KEY.exec(key.slice(-200)) ?? []
  if (named) return !HARMLESS.test(named) && !/^X-Iceberg-Access-Delegation$/i.test(named)
  return LIST_KEY.test(keyWords(key)) && !RENAMES_KEY.test(keyWords(key)) && listsSecret(text)
}
