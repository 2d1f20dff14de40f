import { unique } from '@/e2e/support/names'
import { freePort } from '@/e2e/support/ports'
import { answersOk, startChild } from '@/lib/entry/demo/child'
import { pythonWith } from './python'

/** A region that the Kamelets do not list. */
export const REGION = 'eu-central-2'

/** moto, which stands in for S3 and SQS, on loopback. It checks no signature, and forgets everything when it stops. */
export async function startMoto(log: string) {
  const python = await pythonWith('moto', ['moto[s3,sqs]==5.2.7', 'flask==3.1.3', 'flask-cors==6.1.0'])
  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const args = ['-m', 'moto.server', '--host', '127.0.0.1', '--port', String(port)]
  const child = startChild({ name: 'moto', command: python, args, log, env: { AWS_EC2_METADATA_DISABLED: 'true' } })

  /** moto reads the service and the region from the signature's scope. */
  async function call(service: string, method: string, path: string, body?: Buffer | string, headers = {}) {
    const authorization = `AWS4-HMAC-SHA256 Credential=test/20260101/${REGION}/${service}/aws4_request, SignedHeaders=host, Signature=0`
    const response = await fetch(url + path, {
      method,
      body: body === undefined ? undefined : new Uint8Array(Buffer.from(body)),
      headers: { authorization, 'content-type': 'application/octet-stream', ...headers },
    })
    const answer = Buffer.from(await response.arrayBuffer())
    if (!response.ok) throw new Error(`moto answered ${method} ${path} with ${response.status}: ${answer}`)
    return answer
  }

  async function bucket() {
    const name = unique('bucket')
    const place = `<CreateBucketConfiguration><LocationConstraint>${REGION}</LocationConstraint></CreateBucketConfiguration>`
    await call('s3', 'PUT', `/${name}`, place)
    const path = (key: string) => `/${name}/${key.split('/').map(encodeURIComponent).join('/')}`
    const get = (key: string) => call('s3', 'GET', path(key))
    async function keys() {
      const listing = String(await call('s3', 'GET', `/${name}?list-type=2&encoding-type=url`))
      return [...listing.matchAll(/<Key>(.*?)<\/Key>/gs)].map(([, key]) => decodeURIComponent(key!))
    }
    return {
      name,
      get,
      keys,
      put: (key: string, body: Buffer | string) => call('s3', 'PUT', path(key), body),
      bodies: async () => Promise.all((await keys()).map(get)),
    }
  }

  async function sqs(action: string, body: object) {
    const headers = { 'content-type': 'application/x-amz-json-1.0', 'x-amz-target': `AmazonSQS.${action}` }
    return JSON.parse(String(await call('sqs', 'POST', '/', JSON.stringify(body), headers)) || '{}')
  }

  async function queue() {
    const name = unique('queue')
    const { QueueUrl } = await sqs('CreateQueue', { QueueName: name })
    const attributes = async () => (await sqs('GetQueueAttributes', { QueueUrl, AttributeNames: ['All'] })).Attributes
    const received: string[] = []
    return {
      name,
      arn: (await attributes()).QueueArn as string,
      send: (MessageBody: string) => sqs('SendMessage', { QueueUrl, MessageBody }),
      /** The messages that are not deleted, whether or not a reader holds them. */
      async size() {
        const counts = await attributes()
        return Number(counts.ApproximateNumberOfMessages) + Number(counts.ApproximateNumberOfMessagesNotVisible)
      },
      /** Takes what has arrived, and answers with all that it has taken so far. */
      async receive() {
        const request = { QueueUrl, MaxNumberOfMessages: 10, VisibilityTimeout: 3600 }
        for (const { Body } of (await sqs('ReceiveMessage', request)).Messages ?? []) received.push(Body)
        return [...received]
      },
    }
  }

  await child.waitUntil(() => answersOk(`${url}/moto-api/`))
  return { port, bucket, queue, stop: () => child.stop(1000) }
}

export type Moto = Awaited<ReturnType<typeof startMoto>>
