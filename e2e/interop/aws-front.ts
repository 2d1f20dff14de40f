import { createHash, createHmac } from 'node:crypto'
import { createServer, type IncomingMessage, request as forward } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { listen } from '@/lib/entry/demo/loopback'
import { REGION } from './moto'

export interface AwsLogin {
  accessKey: string
  secretKey: string
  sessionToken?: string
}

const sha256 = (data: Buffer | string) => createHash('sha256').update(data).digest('hex')
const hmac = (key: Buffer | string, data: string) => createHmac('sha256', key).update(data).digest()

/** Whether a request has AWS's version 4 signature, by this login and for our region. */
function isSigned({ method, url, headers }: IncomingMessage, body: Buffer, login: AwsLogin) {
  const parts = /Credential=(.*)\/(\d{8}\/.*?aws4_request), SignedHeaders=(.*), Signature=(\w+)$/
  const [, accessKey, scope = '', names = '', signature] = parts.exec(headers.authorization ?? '') ?? []
  const [path, query = ''] = url!.split('?')
  const canonical = [
    method,
    path,
    query.split('&').sort().join('&'),
    ...names.split(';').map((name) => `${name}:${String(headers[name]).replace(/ +/g, ' ')}`),
    '',
    names,
    headers['x-amz-content-sha256'] ?? sha256(body),
  ].join('\n')
  const key = scope.split('/').reduce<Buffer | string>(hmac, `AWS4${login.secretKey}`)
  const expected = hmac(key, ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(canonical)].join('\n'))
  return (
    signature === expected.toString('hex') &&
    accessKey === login.accessKey &&
    headers['x-amz-security-token'] === login.sessionToken &&
    scope.includes(`/${REGION}/`)
  )
}

/** Stands in front of moto and refuses what the login did not sign, so a key that Camel changed moves nothing. */
export async function startAwsFront(motoPort: number, login: AwsLogin) {
  let failures = 0
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => Buffer.alloc(0))
    if (!isSigned(request, body, login)) return void response.writeHead(403).end()
    const writes = request.method === 'PUT' || request.headers['x-amz-target'] === 'AmazonSQS.SendMessage'
    if (writes && failures-- > 0) return void response.writeHead(503).end()
    const { method, url: path } = request
    const { expect: _answered, ...headers } = request.headers
    // moto cannot read a header with an unusual key in it.
    headers.authorization = headers.authorization!.replace(`=${login.accessKey}/`, '=test/')
    forward({ host: '127.0.0.1', port: motoPort, method, path, headers, agent: false }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers))
    })
      .on('error', () => response.destroy())
      .end(body)
  })
  const { port, close } = await listen(server)
  const uriEndpointOverride = `http://127.0.0.1:${port}`
  return {
    /** What a card needs to get here. */
    entries: { ...login, login: login.sessionToken ? 'session' : 'keys', region: REGION, uriEndpointOverride },
    /** Answers the next writes with a 503. */
    failWrites: (count: number) => void (failures = count),
    close,
  }
}
