import { NextResponse, type NextRequest } from 'next/server'
import { PATH_HEADER } from './lib/entry/auth/return-path'
import { serving } from './lib/entry/server/process'

const STARTING = `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="2"><title>Patchbay is starting</title>
<p style="font: 16px system-ui; margin: 30vh 1em; text-align: center">Patchbay is reading its registry from Kafka. This page reloads by itself.</p>`

/** Styles may be inline, since the editor and the menus position themselves that way. Scripts may not. */
const contentSecurityPolicy = (nonce: string): string =>
  [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${process.env.NODE_ENV === 'development' ? " 'unsafe-eval'" : ''}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ')

/** Runs before every page. It decides nothing about access: each page and route checks its own caller. */
export function proxy(request: NextRequest): NextResponse {
  if (!serving().ready) {
    return new NextResponse(STARTING, { status: 503, headers: { 'Content-Type': 'text/html', 'Retry-After': '2' } })
  }
  const headers = new Headers(request.headers)
  const url = new URL(request.url)
  url.searchParams.delete('_rsc')
  headers.set(PATH_HEADER, url.pathname + url.search)
  // Next finds the nonce in the request's header, and puts it on its own scripts.
  const policy = contentSecurityPolicy(crypto.randomUUID())
  headers.set('Content-Security-Policy', policy)
  return NextResponse.next({ request: { headers }, headers: { 'Content-Security-Policy': policy } })
}

export const config = { matcher: '/((?!api/|connect/|connect$|_next/static/|healthz$|readyz$|metrics$).*)' }
