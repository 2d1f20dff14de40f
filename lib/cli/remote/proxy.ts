import { EnvHttpProxyAgent, fetch as fetchWith } from 'undici'
import { Failure } from './failure'

/** A `fetch` that heeds the environment's proxy and `NO_PROXY`, which Node's own does not. */
export function proxiedFetch(variables: string[]): typeof fetch {
  try {
    const dispatcher = new EnvHttpProxyAgent()
    return ((url: URL, init: object) => fetchWith(url, { ...init, dispatcher })) as unknown as typeof fetch
  } catch {
    // The value may hold a password, so it is not quoted.
    throw new Failure('usage', `${variables.join(' and ')} must look like http://proxy.example.com:3128.`)
  }
}
