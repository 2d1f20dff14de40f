import { resolve } from 'node:path'
import { z } from 'zod'
import { readCertificates, readTls, readToken, TOKEN } from './credential-files'
import { text } from './values'

function tryReading(read: () => unknown, context: z.RefinementCtx, path: string[] = []): void {
  try {
    read()
  } catch (error) {
    context.addIssue({ code: 'custom', path, message: (error as Error).message })
  }
}

/** Made absolute at once, since the web server changes the working directory. */
const path = text
  .refine((value) => !/-----BEGIN|\n/.test(value), { error: "must be a file's path, not its content", abort: true })
  .transform((value) => resolve(value))
const certificates = path.superRefine((file, context) => tryReading(() => readCertificates(file), context))
const tokenFile = path.superRefine((file, context) => tryReading(() => readToken(file), context))

const address = z
  .url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' })
  .refine((url) => !/^https?:\/\/[^/]*@/i.test(url), 'must hold no user name or password')

/** Whether the keys that are set are exactly those of one of the choices. */
const isOneOf = (values: object, ...choices: string[][]): boolean =>
  choices.some((keys) => keys.toSorted().join() === Object.keys(values).sort().join())

const tlsFiles = z
  .strictObject({
    ca: certificates.optional().describe("A PEM file of the authorities to trust, in place of Node's own."),
    cert: certificates.optional().describe("A PEM file of Patchbay's certificate and its chain, for mutual TLS."),
    key: path.optional().describe('A PEM file of the private key of `cert`.'),
    passphrase: text.optional().describe('Opens an encrypted `key`.'),
    servername: text.optional().describe("The name to expect in the server's certificate, if not its host's."),
  })
  .superRefine((files, context) => {
    const { cert, key, passphrase } = files
    if (context.issues.length > 0) return
    if (!cert !== !key) context.addIssue({ code: 'custom', message: 'needs both cert and key, or neither' })
    else if (key) tryReading(() => readTls({ cert, key, passphrase }), context, ['key'])
  })

const tls = z
  .preprocess((value) => (value === true ? {} : value === false ? undefined : value), tlsFiles.optional())
  .optional()

const password = z.strictObject({
  mechanism: z
    .enum(['plain', 'scram-sha-256', 'scram-sha-512'])
    .describe('Signs in with a password. Without `tls`, `plain` sends it in clear.'),
  username: text.describe('The Kafka user.'),
  password: text.describe("That user's password."),
})

const CLIENT = ['tokenUrl', 'clientId', 'clientSecret']

const oauth = z
  .strictObject({
    mechanism: z.literal('oauthbearer').describe('Signs in with a token, from `tokenFile` or from `tokenUrl`.'),
    tokenFile: tokenFile.optional().describe('A file with a token that something else keeps fresh.'),
    tokenUrl: address.optional().describe('The token endpoint, for the client-credentials grant.'),
    clientId: text.optional().describe('Needed with `tokenUrl`, to which it goes as basic auth.'),
    clientSecret: text.optional().describe('The secret of `clientId`.'),
    scope: text.optional().describe('The scope to ask `tokenUrl` for.'),
    audience: text.optional().describe('The audience to ask `tokenUrl` for.'),
    ca: certificates.optional().describe('A PEM file of the authorities to trust for `tokenUrl`.'),
    extensions: z
      .record(z.string().regex(/^[A-Za-z]+$/, 'a name holds only letters'), z.string().regex(/^[ -~]+$/))
      .optional()
      .describe("SASL extensions, such as Confluent Cloud's `logicalCluster`."),
  })
  .refine(
    ({ mechanism, extensions, scope, audience, ca, ...source }) => isOneOf(source, ['tokenFile'], CLIENT),
    'needs either tokenFile, or tokenUrl, clientId and clientSecret',
  )

const mskIam = z.strictObject({
  mechanism: z.literal('aws-msk-iam').describe("Signs in with AWS's default chain of credentials. TLS is implied."),
  region: z
    .string()
    .regex(/^[a-z]+(-[a-z]+)+-\d+$/, 'must be an AWS region, such as eu-west-1')
    .describe("The cluster's AWS region."),
  roleArn: z.string().startsWith('arn:').optional().describe('A role to assume first.'),
})

/** How Patchbay itself reaches a Kafka cluster. */
export const kafkaAccess = {
  tls: tls.describe('`true`, or the files for a private authority and for mutual [TLS](install.md#tls).'),
  sasl: z
    .discriminatedUnion('mechanism', [password, oauth, mskIam])
    .optional()
    .describe('How Patchbay [signs in](install.md#sasl) to these brokers.'),
}

const worker = address.transform((url) => url.replace(/\/+$/, ''))

/** How Patchbay reaches a Kafka Connect cluster. */
export const connectAccess = {
  url: z
    .union([worker, z.array(worker).min(1, 'needs at least one address')], {
      error: ({ input }) =>
        input === undefined
          ? 'is missing'
          : 'must be an http:// or https:// address with no user name or password, or a list of them',
    })
    .describe("Kafka Connect's REST API: one address, or those of several workers of the one cluster."),
  tls: tls.describe('The files for a private authority and for mutual TLS. Every address must then be `https://`.'),
  auth: z
    .strictObject({
      username: text
        .regex(/^[^:]*$/, 'may hold no colon')
        .optional()
        .describe('For basic auth, with `password`.'),
      password: text.optional().describe("That user's password."),
      token: z
        .string()
        .trim()
        .regex(TOKEN, 'must be one token and nothing else')
        .optional()
        .describe('A bearer token.'),
      tokenFile: tokenFile.optional().describe('A file with a bearer token, read for each call.'),
    })
    .refine(
      (auth) => isOneOf(auth, ['username', 'password'], ['token'], ['tokenFile']),
      'needs either username and password, or token, or tokenFile',
    )
    .optional()
    .describe(
      'How Patchbay [signs in to Connect](install.md#connect): `username` and `password`, or `token`, or `tokenFile`.',
    ),
}

export type KafkaAccess = z.output<z.ZodObject<typeof kafkaAccess>>
export type ConnectAccess = z.output<z.ZodObject<typeof connectAccess>>
export type OauthSettings = z.output<typeof oauth>
export type MskIamSettings = z.output<typeof mskIam>

/** Whoever sets `tls` expects it to be used. */
export function checkConnectAccess({ url, tls }: ConnectAccess, context: z.RefinementCtx): void {
  if (tls && [url].flat().some((each) => !/^https:/i.test(each))) {
    context.addIssue({ code: 'custom', path: ['url'], message: 'must be https://, since tls is set' })
  }
}
