import { z } from 'zod'
import { causeOf } from '@/lib/adapters/connect/endpoint'
import type { Settings } from '@/lib/adapters/settings/schema'
import { shellWord } from '@/lib/base/text'
import { CALL_MS } from './attempt'
import { findingsFor, shownUrl, type Finding } from './finding'
import { inspectClient } from './identity-client'

const discoverySchema = z.object({
  issuer: z.string(),
  authorization_endpoint: z.url(),
  token_endpoint: z.url(),
  scopes_supported: z.array(z.string()).optional().catch(undefined),
})

export type Discovery = { status: number; body: unknown } | { failure: string }

const discoveryUrl = (issuer: string): string => `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`
const normal = (url: string): string => (URL.canParse(url) ? new URL(url).href : url)

/** As a sign-in does it, with no redirect followed. */
async function discover(issuer: string): Promise<Discovery> {
  const signal = AbortSignal.timeout(CALL_MS)
  try {
    const response = await fetch(discoveryUrl(issuer), { signal, redirect: 'manual' })
    const body: unknown = await response.json().catch(() => signal.throwIfAborted())
    return { status: response.status, body }
  } catch (error) {
    return { failure: signal.aborted ? `no answer within ${CALL_MS / 1000} s` : causeOf((error as Error).cause ?? {}) }
  }
}

/** An outage is only a warning, since it ends by itself. A wrong issuer is a danger, since it blocks every sign-in. */
export function checkIdentity(issuer: string, discovery: Discovery): Finding {
  const { ok, warning, danger } = findingsFor('identity', 'Identity provider')
  const shown = shownUrl(issuer)
  const command = `curl -i ${shellWord(discoveryUrl(shown))}`
  if ('failure' in discovery || discovery.status >= 500 || discovery.status === 429) {
    const cause = 'failure' in discovery ? discovery.failure : `HTTP ${discovery.status}`
    return warning(`${shown} cannot be reached (${cause}).`, {
      risk: 'Nobody can sign in. Open sessions, tokens and connectors keep working.',
      cure: 'Restore the provider or the way to it, or correct auth.oidc.issuer.',
      command,
    })
  }
  const risk = 'Every sign-in fails.'
  const document = discovery.status === 200 ? discoverySchema.safeParse(discovery.body).data : undefined
  if (!document) {
    const cure = "Set auth.oidc.issuer to the provider's issuer, with its realm or tenant."
    return danger(`${shown} has no discovery document (HTTP ${discovery.status}).`, { risk, cure, command })
  }
  if (normal(document.issuer) !== normal(issuer)) {
    return danger(`The provider calls itself ${shownUrl(document.issuer)}, and the settings say ${shown}.`, {
      risk,
      cure: 'Set auth.oidc.issuer to exactly the issuer in its discovery document.',
      command,
    })
  }
  return ok(`${shown} answers discovery, and the issuer matches.`)
}

/** The client's secret goes only to a provider whose discovery document has passed. */
export async function inspectIdentity(settings: Settings): Promise<Finding[]> {
  const { issuer } = settings.auth.oidc
  const discovery = await discover(issuer)
  const finding = checkIdentity(issuer, discovery)
  if (finding.level !== 'ok' || 'failure' in discovery) return [finding]
  return [finding, ...(await inspectClient(settings, discoverySchema.parse(discovery.body)))]
}
