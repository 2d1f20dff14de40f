import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { createServer } from 'node:https'
import { text } from 'node:stream/consumers'
import type { Stack } from '@/e2e/support/stack'
import { listen } from '@/lib/entry/demo/loopback'

const identityOf = ({ secure }: Stack) => ({
  cert: readFileSync(secure.server.cert),
  key: readFileSync(secure.server.key),
})

export const basic = (user: string, password: string) => `Basic ${btoa(`${user}:${password}`)}`

/** A proxy before the real Connect that demands the client's certificate and this `Authorization` header. */
export async function startConnectFront(stack: Stack, authorization: string) {
  const calls: string[] = []
  const mutual = { requestCert: true, ca: readFileSync(stack.secure.client.cert) }
  const server = createServer({ ...identityOf(stack), ...mutual }, (incoming, response) => {
    const { method, url, headers } = incoming
    if (headers.authorization !== authorization) return void response.writeHead(401).end()
    calls.push(`${method} ${url}`)
    const forwarded = request(stack.connect + url, { method, headers, agent: false }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    )
    incoming.pipe(forwarded.on('error', () => response.destroy()))
  })
  const { port, close } = await listen(server)
  return { url: `https://127.0.0.1:${port}`, calls, close }
}

/** A JWT without a signature, which is what Kafka's built-in validator takes. */
export function unsecuredJwt(sub: string, seconds = 3600) {
  const now = Math.floor(Date.now() / 1000)
  const parts = [{ alg: 'none' }, { sub, iat: now - 7200, exp: now + seconds }]
  return `${parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')}.`
}

/** Stands in for an identity provider's token endpoint. Its tokens are due for renewal after a second. */
export async function startTokenEndpoint(stack: Stack, clientId: string, clientSecret: string) {
  const grants: Record<string, string>[] = []
  const server = createServer(identityOf(stack), async (incoming, response) => {
    const form = Object.fromEntries(new URLSearchParams(await text(incoming)))
    if (incoming.headers.authorization !== basic(clientId, clientSecret)) {
      return void response.writeHead(401).end(JSON.stringify({ error: 'invalid_client' }))
    }
    grants.push(form)
    response.end(JSON.stringify({ access_token: unsecuredJwt(clientId), token_type: 'Bearer', expires_in: 2 }))
  })
  const { port, close } = await listen(server)
  return { url: `https://127.0.0.1:${port}/token`, grants, close }
}
