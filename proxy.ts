import { NextResponse, type NextRequest } from 'next/server'
import { PATH_HEADER } from '@/lib/auth/return-path'
import { serving } from '@/lib/server/process'

const STARTING = `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="2"><title>Patchbay is starting</title>
<p style="font: 16px system-ui; margin: 30vh 1em; text-align: center">Patchbay is reading its registry from Kafka. This page reloads by itself.</p>`

/** Runs before every page. It decides nothing about access: each page and route checks its own caller. */
export function proxy(request: NextRequest): NextResponse {
  if (!serving().ready) {
    return new NextResponse(STARTING, { status: 503, headers: { 'Content-Type': 'text/html', 'Retry-After': '2' } })
  }
  const headers = new Headers(request.headers)
  const url = new URL(request.url)
  url.searchParams.delete('_rsc')
  headers.set(PATH_HEADER, url.pathname + url.search)
  return NextResponse.next({ request: { headers } })
}

export const config = { matcher: '/((?!api/|_next/static/|healthz$|readyz$|metrics$).*)' }
