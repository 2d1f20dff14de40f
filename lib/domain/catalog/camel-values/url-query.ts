import { REFERENCE } from './damage'
import { isHttpOption } from './http-options'

/**
 * The HTTP source's Kamelet sets no header that could carry a query string, so that has to stay in the URL. There Camel
 * decodes it twice, keeps the parameters that it knows as options, and sends the rest, sorted and escaped anew. Only
 * what comes through that with the same names and values is let in.
 */

export const keepsQueryInUrl = (key: string): boolean => key === 'camel.kamelet.http-source.url'

const BY_PROXY = 'Fetch the URL through a proxy of yours that adds this parameter.'
/** Camel reads dots and brackets in a name as a path to one of its own objects. */
const NAME = /^\$?\w[\w-]*$/
const RAW_VALUE = /^RAW\([\w+/=.~-]+\)$/
const DECODED_VALUE = /^[\p{L}\p{N}\p{M} !"'()*,./:;<=>@[\]^_|~-]*$/u

function decoded(value: string): string | undefined {
  try {
    return decodeURIComponent(value.replaceAll('+', ' '))
  } catch {
    return undefined
  }
}

function parameterProblem(parameter: string): string | undefined {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(parameter) ?? []
  if (name === undefined) return 'Camel needs a name and "=" in each parameter. Write them as in ?pretty=true&limit=10.'
  if (!NAME.test(name)) return `Camel takes only letters, digits, "_" and "-" in a parameter's name. ${BY_PROXY}`
  if (isHttpOption(name)) return `Camel would take "${name}" for an option of its own, and not send it. ${BY_PROXY}`
  if (RAW_VALUE.test(value)) return undefined
  const text = decoded(value)
  if (text === undefined) return 'A "%" in the query string starts no valid escape. Copy the URL again.'
  if (text.includes('+'))
    return 'Camel turns "%2B" into a space. Write that value unescaped inside RAW(…), as in key=RAW(aB+c/d=).'
  if (!DECODED_VALUE.test(text) || text.includes('RAW('))
    return `Camel cannot send a value with a line break or one of & % # ? $ \\ { }, even escaped. ${BY_PROXY}`
}

/** Why a URL's query string would not arrive, and the cure. No message quotes a value, which may be a secret. */
export function queryProblem(written: string): string | undefined {
  // Policy says who may use a reference here.
  const url = written.replace(REFERENCE, '_')
  const start = url.indexOf('?')
  if (url.slice(0, start < 0 ? undefined : start).includes('&'))
    return 'Camel cannot take "&" in a path. Start the query string with "?".'
  if (start < 0) return undefined
  const parameters = url.slice(start + 1).split('&')
  return parameters.map(parameterProblem).find(Boolean)
}
