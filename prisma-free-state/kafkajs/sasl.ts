import type { Mechanism, SASLOptions } from 'kafkajs'
import type { Sasl } from '@/prisma-free-state/options'

const LENGTH_BYTES = 4

function framed(message: string): Buffer {
  const frame = Buffer.concat([Buffer.alloc(LENGTH_BYTES), Buffer.from(message)])
  frame.writeInt32BE(frame.length - LENGTH_BYTES)
  return frame
}

const refusal = (reason: string): Error =>
  Object.assign(new Error(`SASL OAUTHBEARER authentication failed: ${reason}`), { retriable: false })

/**
 * A broker refuses a token with a challenge that holds the reason (RFC 7628). kafkajs's own OAUTHBEARER takes that
 * for success, and reports only the failure of the request that comes next.
 */
export function kafkajsSasl(sasl: Sasl): SASLOptions | Mechanism {
  // kafkajs writes to the object that it is given.
  if (sasl.mechanism !== 'oauthbearer') return { ...sasl } as SASLOptions
  const extensions = Object.entries(sasl.extensions ?? {}).map(([name, value]) => `${name}=${value}`)
  return {
    mechanism: 'oauthbearer',
    authenticationProvider: ({ saslAuthenticate }) => ({
      async authenticate() {
        const token = await sasl.token().catch((error: Error) => Promise.reject(refusal(error.message)))
        const message = ['n,,', `auth=Bearer ${token}`, ...extensions, '', ''].join('\x01')
        const exchange = {
          request: { encode: async () => framed(message) },
          response: { decode: (raw: Buffer) => raw.subarray(LENGTH_BYTES), parse: (body: Buffer) => body.toString() },
        }
        // kafkajs declares two parameters, and takes one.
        const challenge = await (saslAuthenticate as unknown as (both: object) => Promise<string>)(exchange)
        const status = /"status"\s*:\s*"([^"]*)"/.exec(challenge)?.[1]
        if (status !== undefined) throw refusal(`the broker refuses the token (${status})`)
      },
    }),
  }
}
