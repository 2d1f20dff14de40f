import type { NextAuthConfig } from 'next-auth'
import type { Logger } from 'pino'

export function signInLogger(log: Logger): NextAuthConfig['logger'] {
  return {
    error(error) {
      const cause = (error.cause as { err?: Error } | undefined)?.err?.message
      log.warn({ reason: error.message, cause }, 'a sign-in or a session failed')
    },
  }
}
