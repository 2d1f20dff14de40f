import * as oauth from 'oauth4webapi'

/** The options of one call to a provider. Whether its address may be plain HTTP is for the settings to decide. */
export const callOptions = (ms: number): { signal: AbortSignal; [oauth.allowInsecureRequests]: true } => ({
  signal: AbortSignal.timeout(ms),
  [oauth.allowInsecureRequests]: true,
})

/** Encodes as next-auth does at a sign-in. The library also escapes "-", "_" and ".", which some providers do not undo. */
export function basicAuth({ clientId, clientSecret }: { clientId: string; clientSecret: string }): oauth.ClientAuth {
  const pair = [clientId, clientSecret].map((part) => encodeURIComponent(part).replaceAll('%20', '+')).join(':')
  return (_provider, _client, _body, headers) => headers.set('Authorization', `Basic ${btoa(pair)}`)
}
