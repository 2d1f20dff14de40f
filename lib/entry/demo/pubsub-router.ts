import { readFileSync } from 'node:fs'
import http2, { type ClientHttp2Session, type IncomingHttpHeaders, type ServerHttp2Stream } from 'node:http2'
import tls from 'node:tls'
import { dial, type ProxyAddress } from './https-proxy'

const HOST = 'pubsub.googleapis.com'
export const PUBSUB_ADDRESS = `${HOST}:443`

const { NGHTTP2_CANCEL, NGHTTP2_FLAG_END_STREAM } = http2.constants

interface Options {
  /** The files of the stand-in's certificate, which also names Google's host. */
  cert: string
  key: string
  /** The stand-in's `host:port`. */
  endpoint: string
  /** The token that the stand-in gives out. */
  accessToken: string
  /** Whom to trust for Google's own certificate. */
  authorities(): Promise<string[]>
  proxy?: ProxyAddress
}

/**
 * Answers at Pub/Sub's own address. Google's source connector looks its subscription up there whatever its endpoint is,
 * so only a call's token tells where it belongs: the stand-in's token goes to the stand-in, and all others to Google.
 */
export function pubSubRouter({ cert, key, endpoint, accessToken, authorities, proxy }: Options) {
  const pair = { cert: readFileSync(cert), key: readFileSync(key) }
  const standIn = reconnecting(async () => http2.connect(`https://${endpoint}`, { ca: pair.cert }))
  const google = reconnecting(async () => {
    const ca = await authorities()
    const socket = await dial(PUBSUB_ADDRESS, proxy)
    const createConnection = () => tls.connect({ socket, ca, host: HOST, servername: HOST, ALPNProtocols: ['h2'] })
    return http2.connect(`https://${HOST}`, { createConnection })
  })
  return http2.createSecureServer(pair).on('stream', (call: ServerHttp2Stream, headers) => {
    call.on('error', () => {})
    const session = headers.authorization === `Bearer ${accessToken}` ? standIn() : google()
    session.then((upstream) => relay(call, headers, upstream)).catch((error: Error) => fail(call, error))
  })
}

/** Keeps one session, and opens another once it has ended. An idle one does not keep the demo from ending. */
function reconnecting(open: () => Promise<ClientHttp2Session>): () => Promise<ClientHttp2Session> {
  let current: Promise<ClientHttp2Session> | undefined
  return () => {
    if (current) return current
    const opening = (current = open())
    const forget = (): void => void (current === opening && (current = undefined))
    opening.then((session) => session.on('error', forget).on('goaway', forget).on('close', forget).unref(), forget)
    return opening
  }
}

const unavailable = (message: string) => ({ 'grpc-status': '14', 'grpc-message': encodeURIComponent(message) })

function fail(call: ServerHttp2Stream, { message }: Error): void {
  if (call.destroyed || call.closed) return
  if (call.headersSent) call.end()
  else call.respond({ 'content-type': 'application/grpc', ...unavailable(message) }, { endStream: true })
}

/** Carries one gRPC call both ways, with the trailers that hold its status. */
function relay(call: ServerHttp2Stream, headers: IncomingHttpHeaders, session: ClientHttp2Session): void {
  if (call.destroyed) return
  const upstream = session.request(headers)
  const lost = new Error('The connection to Pub/Sub was lost')
  let trailers: IncomingHttpHeaders = unavailable(lost.message)
  upstream.on('response', (answer, flags) => {
    if (call.destroyed || call.closed) return
    if (flags & NGHTTP2_FLAG_END_STREAM) return call.respond(answer, { endStream: true })
    call.respond(answer, { waitForTrailers: true })
    upstream.pipe(call)
  })
  upstream.on('trailers', (received) => (trailers = received))
  upstream.on('error', (error: Error) => fail(call, error)).on('close', () => fail(call, lost))
  call.on('wantTrailers', () => call.sendTrailers(trailers)).on('close', () => upstream.close(NGHTTP2_CANCEL))
  call.pipe(upstream)
}
