import { EnvHttpProxyAgent, fetch as fetchWith, Pool } from 'undici'
import { Failure } from './failure'

/** An aborted call leaves its request for a tunnel open, which would keep the process alive. */
const TUNNEL_MS = 10_000

/** As with curl, the scheme may be left out. */
function addressIn(variable: string): string {
  const value = process.env[variable] || process.env[variable.toUpperCase()] || ''
  return !value || value.includes('://') ? value : `http://${value}`
}

/** A `fetch` that heeds the environment's proxy and `NO_PROXY`, which Node's own does not. */
export function proxiedFetch(variables: string[]): typeof fetch {
  try {
    const dispatcher = new EnvHttpProxyAgent({
      httpProxy: addressIn('http_proxy'),
      httpsProxy: addressIn('https_proxy'),
      // Many proxies allow a tunnel to port 443 only.
      proxyTunnel: false,
      clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: TUNNEL_MS }),
    })
    return ((url: URL, init: object) => fetchWith(url, { ...init, dispatcher })) as unknown as typeof fetch
  } catch {
    // The value may hold a password, so it is not quoted.
    throw new Failure('usage', `${variables.join(' and ')} must look like http://proxy.example.com:3128.`)
  }
}
