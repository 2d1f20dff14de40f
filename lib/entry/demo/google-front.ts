import { generateKeyPairSync } from 'node:crypto'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { listen } from './loopback'
import { randomName } from './random-name'

/**
 * The OAuth token endpoint, and the HTTPS proxy of Connect. The source connector checks its subscription at
 * Google's own address whatever `cps.endpoint` says; the proxy pipes that address, and no other, to the stand-in.
 */
export async function startGoogleFront(proxyPort: number, grpcPort: number) {
  const accessToken = randomName('access-token')
  const server = createServer((request, response) => {
    request.resume()
    response.writeHead(200, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ access_token: accessToken, expires_in: 3600, token_type: 'Bearer' }))
  })
  server.on('connect', (request, client, head) => {
    client.on('error', () => {})
    if (request.url !== 'pubsub.googleapis.com:443') return void client.end('HTTP/1.1 403 Forbidden\r\n\r\n')
    const target = connect(grpcPort, '127.0.0.1').on('error', () => client.destroy())
    client.on('close', () => target.destroy())
    client.write('HTTP/1.1 200 Connection established\r\n\r\n')
    target.write(head)
    client.pipe(target).pipe(client)
  })
  const { port, close } = await listen(server, proxyPort)
  return { tokenUri: `http://127.0.0.1:${port}/token`, accessToken, close }
}

/** The text of a key file, for a service account that exists nowhere. */
export function serviceAccountKey(project: string, tokenUri: string) {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 })
  return JSON.stringify({
    type: 'service_account',
    project_id: project,
    private_key_id: randomName('key'),
    private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    client_email: `connect@${project}.iam.gserviceaccount.com`,
    client_id: '1',
    token_uri: tokenUri,
  })
}
