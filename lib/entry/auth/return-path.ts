/** Carries the path that was asked for from proxy.ts to the page, which Next does not tell. */
export const PATH_HEADER = 'x-patchbay-path'

/** Set at sign-out. The provider's own session lives on, so the next sign-in has to ask who it is. */
export const SIGNED_OUT_COOKIE = 'patchbay.signed-out'

/** Where to go after signing in: always a page of ours. */
export function returnPath(next: string | null, base: string): string {
  const url = next && URL.canParse(next, base) ? new URL(next, base) : undefined
  return url?.origin === new URL(base).origin ? `/${url.pathname.replace(/^\/+/, '')}${url.search}` : '/'
}
