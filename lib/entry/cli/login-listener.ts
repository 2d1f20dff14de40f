import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import pTimeout from 'p-timeout'
import { Failure } from './remote/failure'

const WAIT_MINUTES = 10

function show(response: ServerResponse, status: number, title: string, text: string): Promise<void> {
  response.writeHead(status, { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-store' })
  const page = `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>${title}</title>
<main style="font: 16px system-ui; margin: 30vh 1em; text-align: center"><h1 style="font-size: 20px">${title}</h1><p>${text}</p></main>`
  const closed = response.destroyed ? undefined : once(response, 'close')
  response.end(page)
  return Promise.resolve(closed).then(() => {})
}

/**
 * Waits on loopback for the browser to bring this login's code. The browser is answered only after `redeem`, so it
 * never shows a success that the terminal does not have.
 */
export async function receiveCode<Result>(
  challenge: string,
  onListening: (port: number) => void,
  redeem: (code: string) => Promise<Result>,
): Promise<Result> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  try {
    const callback = new Promise<{ code: string | null; response: ServerResponse }>((resolve) => {
      server.on('request', ({ url = '' }, response) => {
        const [path, search] = url.split('?')
        const query = new URLSearchParams(search)
        if (path !== '/callback' || query.get('challenge') !== challenge)
          void show(response, 404, 'This is another login', 'Open the address that your terminal shows.')
        else resolve({ code: query.get('code'), response })
      })
      onListening((server.address() as AddressInfo).port)
    })
    const late = `Nobody confirmed within ${WAIT_MINUTES} minutes. If the browser is on another machine, add --paste.`
    const message = new Failure('login', late)
    const { code, response } = await pTimeout(callback, { milliseconds: WAIT_MINUTES * 60_000, message })
    try {
      if (!code) throw new Failure('login', 'The login was cancelled in the browser.')
      const result = await redeem(code)
      await show(response, 200, 'You are logged in', 'Close this tab, and go back to your terminal.')
      return result
    } catch (error) {
      await show(response, 400, 'You are not logged in', 'Close this tab. Your terminal says why.')
      throw error
    }
  } finally {
    server.close().closeAllConnections()
  }
}
