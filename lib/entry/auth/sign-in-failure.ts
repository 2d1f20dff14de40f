import { AsyncLocalStorage } from 'node:async_hooks'
import type { NextAuthConfig } from 'next-auth'
import type { Logger } from 'pino'
import { z } from 'zod'
import { SIGN_IN_ADVICE, signInErrorFor, type SignInError } from '@/lib/domain/access/sign-in-errors'
import type { Serving } from '@/lib/entry/server/process'

const LONGEST = 500

/** An error of OAuth. Nothing else of a provider's answer is read, since the rest may hold tokens. */
const refusalSchema = z.object({ error: z.string(), error_description: z.string().optional().catch(undefined) })
type OAuthError = z.infer<typeof refusalSchema>

/** What next-auth wraps: an error of its OAuth client, or of `fetch`. */
type Inner = Error & { response?: Response; cause?: { code?: string; 0?: { parameters?: unknown } } }

const innerOf = (error: Error): Inner | undefined => (error.cause as { err?: Inner } | undefined)?.err

function causeOf(error: Error): string | undefined {
  const inner = innerOf(error)
  const response = inner?.response ?? (inner?.cause instanceof Response ? inner.cause : undefined)
  const detail = response ? `HTTP ${response.status}` : inner?.cause?.code
  return inner && (detail ? `${inner.message} (${detail})` : inner.message)
}

/** A provider gives its reason in the redirect or the body, or beside a 401 in the header `WWW-Authenticate`. */
async function refusalOf(query: URLSearchParams, error: Error): Promise<OAuthError | undefined> {
  const inner = innerOf(error)
  const unread: unknown = await inner?.response?.json().catch(() => undefined)
  return [Object.fromEntries(query), error.cause, unread, inner?.cause?.[0]?.parameters]
    .map((place) => refusalSchema.safeParse(place).data)
    .find(Boolean)
}

function logError(log: Logger, error: Error): void {
  log.warn({ reason: error.message, cause: causeOf(error) }, 'a sign-in or a session failed')
}

/** Next-auth tells only its logger why a request failed. This leads the error back to the request. */
const requestErrors = new AsyncLocalStorage<Error[]>()

export function signInLogger(log: Logger): NextAuthConfig['logger'] {
  return {
    error(error) {
      const errors = requestErrors.getStore()
      if (errors) errors.push(error)
      else logError(log, error)
    },
  }
}

function classify(error: Error & { type?: string }, refusal: OAuthError | undefined): SignInError {
  if (refusal) return signInErrorFor(refusal.error, refusal.error_description)
  const message = innerOf(error)?.message
  // The cookies of this sign-in are gone, or those of a later one have replaced them.
  if (error.type === 'InvalidCheck' || message?.startsWith('unexpected "state"')) return 'expired'
  return message === 'fetch failed' ? 'unreachable' : 'other'
}

/**
 * Serves the provider's redirect back to Patchbay. If the sign-in fails, the log gets the provider's own words, and
 * the sign-in page gets only the kind of failure, so that no link can put text on that page.
 */
export async function explainCallback(
  { settings, log }: Pick<Serving, 'settings' | 'log'>,
  request: Request,
  handle: () => Promise<Response>,
): Promise<Response> {
  const errors: Error[] = []
  const response = await requestErrors.run(errors, handle)
  const failed = response.headers.get('Location')?.includes('/sign-in?error=')
  const error = failed ? errors.pop() : undefined
  for (const other of errors) logError(log, other)
  if (!error) return response

  const query = new URL(request.url).searchParams
  const secrets = [settings.auth.oidc.clientSecret, ...query.getAll('code')].filter(Boolean)
  const shown = (text: string | undefined): string | undefined =>
    text && secrets.reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text).slice(0, LONGEST)
  const refusal = await refusalOf(query, error)
  const kind = classify(error, refusal)
  log.warn(
    {
      step: query.has('code') ? 'token' : 'authorization',
      error: shown(refusal?.error),
      error_description: shown(refusal?.error_description),
      reason: refusal ? undefined : shown(causeOf(error) ?? error.message),
      cure: SIGN_IN_ADVICE[kind].cure,
    },
    'a sign-in failed',
  )
  return Response.redirect(`${settings.url}/sign-in?error=${kind}`, 303)
}
