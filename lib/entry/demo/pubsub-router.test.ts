import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import grpc from '@grpc/grpc-js'
import { expect, onTestFinished, test } from 'vitest'
import { makeCertificate } from './certificate'
import { listen } from './loopback'
import { startPubSub } from './pubsub'
import { pubSubRouter } from './pubsub-router'
import { pubSubServices } from './pubsub-services'

test("a call goes to the stand-in by its token, and otherwise to Google's address", { timeout: 60_000 }, async () => {
  const dir = mkdtempSync(join(tmpdir(), 'patchbay-router-'))
  const tls = await makeCertificate(dir)
  const start = () => startPubSub({ ...tls, proxyPort: 0, project: 'shop' })
  // The second plays Google, behind a proxy of its own.
  const [standIn, google] = [await start(), await start()]
  const proxy = { host: '127.0.0.1', port: Number(new URL(JSON.parse(google.serviceAccountKey).token_uri).port) }
  const ca = readFileSync(tls.cert)
  const router = await listen(pubSubRouter({ ...tls, ...standIn, proxy, authorities: async () => [String(ca)] }))
  const Publisher = grpc.makeClientConstructor(pubSubServices().publisher, 'Publisher')
  const client = new Publisher(`localhost:${router.port}`, grpc.credentials.createSsl(ca))
  onTestFinished(async () => {
    client.close()
    await Promise.all([router.close(), standIn.close(), google.close()])
    rmSync(dir, { recursive: true })
  })
  function publish({ accessToken }, data, project = 'shop') {
    const metadata = new grpc.Metadata()
    metadata.set('authorization', `Bearer ${accessToken}`)
    const request = { topic: `projects/${project}/topics/orders`, messages: [{ data: Buffer.from(data) }] }
    return promisify(client.Publish!.bind(client))(request, metadata)
  }

  const large = 'real'.repeat(250_000)
  await publish(standIn, 'made up')
  await publish(google, large)
  expect(standIn.messages('orders')).toMatchObject([{ data: 'made up' }])
  expect(google.messages('orders').map(({ data }) => data === large)).toEqual([true])
  await expect(publish(google, 'real', 'other')).rejects.toMatchObject({ code: grpc.status.NOT_FOUND })

  await google.close()
  await expect(publish(google, 'real')).rejects.toMatchObject({ code: grpc.status.UNAVAILABLE })
})
