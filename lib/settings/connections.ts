import { resolve } from 'node:path'
import { z } from 'zod'
import { readCertificates, readTls, readToken, TOKEN } from './credential-files'

const text = z.string().min(1)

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
    ca: certificates.optional().describe("The authorities to trust, in place of Node's own."),
    cert: certificates.optional().describe("Patchbay's certificate and its chain, for mutual TLS."),
    key: path.optional().describe('The private key of `cert`.'),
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
  mechanism: z.enum(['plain', 'scram-sha-256', 'scram-sha-512']),
  username: text,
  password: text,
})

const CLIENT = ['tokenUrl', 'clientId', 'clientSecret']

const oauth = z
  .strictObject({
    mechanism: z.literal('oauthbearer'),
    tokenFile: tokenFile.optional().describe('A token that something else keeps fresh.'),
    tokenUrl: address.optional().describe('The token endpoint, for the client-credentials grant.'),
    clientId: text.optional(),
    clientSecret: text.optional(),
    scope: text.optional(),
    audience: text.optional(),
    ca: certificates.optional().describe('The authorities to trust for `tokenUrl`.'),
    extensions: z
      .record(z.string().regex(/^[A-Za-z]+$/, 'a name holds only letters'), z.string().regex(/^[ -~]+$/))
      .optional()
      .describe("SASL extensions, such as Confluent Cloud's logicalCluster."),
  })
  .refine(
    ({ mechanism, extensions, scope, audience, ca, ...source }) => isOneOf(source, ['tokenFile'], CLIENT),
    'needs either tokenFile, or tokenUrl, clientId and clientSecret',
  )

const mskIam = z.strictObject({
  mechanism: z.literal('aws-msk-iam'),
  region: z.string().regex(/^[a-z]+(-[a-z]+)+-\d+$/, 'must be an AWS region, such as eu-west-1'),
  roleArn: z.string().startsWith('arn:').optional().describe('A role to assume first.'),
})

/** How Patchbay itself reaches a Kafka cluster. */
export const kafkaAccess = {
  tls: tls.describe('True, or the files for a private authority and for mutual TLS.'),
  sasl: z.discriminatedUnion('mechanism', [password, oauth, mskIam]).optional(),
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
  tls: tls.describe('The files for a private authority and for mutual TLS.'),
  auth: z
    .strictObject({
      username: text.regex(/^[^:]*$/, 'may hold no colon').optional(),
      password: text.optional(),
      token: z.string().trim().regex(TOKEN, 'must be one token and nothing else').optional(),
      tokenFile: tokenFile.optional(),
    })
    .refine(
      (auth) => isOneOf(auth, ['username', 'password'], ['token'], ['tokenFile']),
      'needs either username and password, or token, or tokenFile',
    )
    .optional(),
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
