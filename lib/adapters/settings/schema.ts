import { z } from 'zod'
import { ACCESSES } from '@/lib/domain/access/access'
import { cardsSchema } from './cards'
import { checkConnectAccess, connectAccess, kafkaAccess } from './connections'
import { checkWebhookNames, notificationsSchema } from './notifications'
import { checkPolicyNames, policySchema } from './policy'
import { presetsSchema } from './presets'
import { text } from './values'
import { warningsSchema } from './warnings'

const httpUrl = z.url({
  protocol: /^https?$/,
  error: ({ input }) => (input === undefined ? 'is missing' : 'must be an http:// or https:// address'),
})
const baseUrl = httpUrl.transform((url) => url.replace(/\/+$/, ''))
const list = z.array(text).default([])
const topicName = z.string().regex(/^[A-Za-z0-9._-]{1,200}$/, 'may hold only letters, digits, ".", "_" and "-"')
const brokers = z.array(z.string().regex(/^[^\s,/]+:\d+$/, 'must be host:port')).min(1, 'needs at least one broker')

const key = z
  .string()
  .refine((value) => Buffer.from(value, 'base64').length === 32, 'must be 32 bytes in base64: openssl rand -base64 32')

const kafka = z.strictObject({
  brokers: brokers.describe('Each as `host:port`.'),
  ...kafkaAccess,
  topicPrefix: topicName.default('patchbay').describe('Starts the name of every topic, group and transactional id.'),
  transactions: z
    .boolean()
    .default(true)
    .describe('False selects plain writes, which are safe for exactly one web process.'),
  historyDays: z.int().positive().default(400).describe('Retention of the history topic, when it is created.'),
})

const seconds = z.number().min(1).max(86_400)

const autoRestart = z.strictObject({
  enabled: z.boolean().default(true).describe('False: the worker restarts nothing on this cluster.'),
  firstSeconds: seconds.default(5).describe('From a failure to the first restart. Each later delay is twice as long.'),
  longestSeconds: seconds.default(900).describe('The longest delay.'),
  resetSeconds: seconds.default(600).describe('After running well for this long, the count starts afresh.'),
})

const registryUrl = baseUrl.refine(
  (url) => !/^\w+:\/\/[^/]*@/.test(url),
  "must hold no user or password, since it goes into connectors' configs",
)

const schemaRegistry = z.strictObject({
  url: registryUrl.describe(
    "Its Confluent-compatible API, as the workers reach it. Apicurio's ends in `/apis/ccompat/v6` or `v7`.",
  ),
  apicurioUrl: registryUrl
    .optional()
    .describe(
      "The API that Apicurio's converter calls. Without it, `/apis/registry/v2` beside `url`, which suits converter 2.x.",
    ),
  patchbayUrl: registryUrl.optional().describe('The same API as Patchbay reaches it, if that differs from `url`.'),
  tls: connectAccess.tls.describe("The files for a private authority and for mutual TLS, for Patchbay's own calls."),
  auth: connectAccess.auth.describe(
    "Patchbay's own login: `username` and `password`, or `token`, or `tokenFile`. It goes into no connector's config.",
  ),
})

function checkRegistryAccess({ url, patchbayUrl, tls }: SchemaRegistrySettings, context: z.RefinementCtx): void {
  if (!tls || /^https:/i.test(patchbayUrl ?? url)) return
  context.addIssue({
    code: 'custom',
    path: [patchbayUrl ? 'patchbayUrl' : 'url'],
    message: 'must be https://, since tls is set',
  })
}

const cluster = z.strictObject({
  ...connectAccess,
  review: z.boolean().default(false).describe("True: an engineer's change [waits for a reviewer](review.md)."),
  records: z
    .boolean()
    .optional()
    .describe(
      "False: Patchbay reads no [record](security.md#records) of users' topics. Default: true without `review`, else false.",
    ),
  drift: z
    .enum(['repair', 'report'])
    .default('repair')
    .describe('What to do about a [change made directly in Connect](operating.md#drift).'),
  autoRestart: autoRestart
    .prefault({})
    .describe('[Restarts](operating.md#automatic-restart) of failed connectors and tasks.'),
  readOnly: z
    .boolean()
    .default(false)
    .describe('True: Patchbay [shows the cluster](migrating.md#from-a-connect-cluster), and changes nothing on it.'),
  forbidLiteralSecrets: z
    .boolean()
    .default(false)
    .describe('True: every new or changed secret must be a reference, for admins too.'),
  kafka: text.optional().describe("The alias in `kafkaClusters` of Connect's Kafka cluster, if not the registry's."),
  schemaRegistry: schemaRegistry
    .superRefine(checkRegistryAccess)
    .optional()
    .describe('The schema registry, with which records are decoded, and forms offer [Avro](connectors.md#format).'),
  presets: presetsSchema,
  topic: topicName
    .optional()
    .describe('An existing topic to use as the registry, in place of `<topicPrefix>.<cluster>.connectors`.'),
})

const kafkaCluster = z.strictObject({
  brokers: brokers.describe('Each as `host:port`, as the Connect workers reach them.'),
  ...kafkaAccess,
  properties: z
    .record(z.string(), z.string())
    .default({})
    .describe('The Java client properties that mirrors get, such as `security.protocol` and `sasl.jaas.config`.'),
})

const auth = z.strictObject({
  oidc: z
    .strictObject({
      issuer: httpUrl.describe("Exactly as in the provider's discovery document."),
      clientId: text.describe("Patchbay's id at the provider, as a confidential client."),
      clientSecret: text.describe("That client's secret."),
      scopes: z.array(text).default(['openid', 'profile', 'email', 'groups']).describe('The scopes to ask for.'),
      groupsClaim: text.default('groups').describe('The claim that lists groups. Dots reach into nested objects.'),
      offlineAccess: z
        .boolean()
        .optional()
        .describe(
          "True: a sign-in [asks for a refresh token](sso.md#refresh-tokens). Without it, true for Entra ID, Google and Okta's org server.",
        ),
    })
    .describe('The OpenID Connect provider.'),
  session: z
    .strictObject({
      hours: z.number().positive().max(720).default(8).describe('How long a session and its personal tokens last.'),
      recheckSeconds: z
        .int()
        .min(1)
        .max(300)
        .default(300)
        .describe('The time within which a change at the provider reaches them.'),
      uncheckedMinutes: z
        .number()
        .positive()
        .default(60)
        .describe('How long they last if the provider [cannot be asked again](sso.md#refresh-tokens).'),
    })
    .prefault({})
    .describe('When [access ends](sso.md#when-access-ends).'),
  admins: list.describe('Groups that may do everything.'),
  reviewers: list.describe("Groups that approve or reject others' requests."),
  operators: list.describe('Groups that may pause, stop, resume and restart any connector.'),
  serviceTokens: z
    .array(
      z.strictObject({
        name: text.describe('Names the caller in history.'),
        sha256: z
          .string()
          .regex(/^[0-9a-f]{64}$/i, "must be the token's SHA-256 hash, as 64 hex digits")
          .describe("The token's SHA-256 hash, in hex."),
        groups: list.describe('The groups that give it its roles and teams.'),
        expires: z
          .union([z.iso.datetime({ offset: true }), z.iso.date()], 'must be like 2030-01-31 or 2030-01-31T12:00:00Z')
          .optional()
          .describe('From when the token is refused. A date alone means 00:00 UTC. Without it, never.'),
      }),
    )
    .default([])
    .describe('[Bearer tokens](sso.md#service-tokens) for scripts.'),
})

const team = z.strictObject({
  groups: list.describe('Groups whose members are engineers of this team.'),
  topicPrefixes: list.describe('How the topics that the team may write and read start, such as `payments.`.'),
  readPrefixes: list.describe('How the topics that it may also read start.'),
  secretPrefixes: list.describe('How its config-provider references start, such as `file:/secrets/payments/`.'),
  access: z
    .enum(ACCESSES)
    .default('edit')
    .describe(
      'What its engineers may do to its connectors. `operate` leaves pause, stop, resume and restart; `read` leaves traces.',
    ),
  clusters: z
    .record(
      text,
      z
        .strictObject({
          access: z.enum(ACCESSES).describe("Replaces the team's `access`."),
          topicPrefixes: z.array(text).describe("Replaces the team's `topicPrefixes`."),
          readPrefixes: z.array(text).describe("Replaces the team's `readPrefixes`."),
          secretPrefixes: z.array(text).describe("Replaces the team's `secretPrefixes`."),
        })
        .partial(),
    )
    .default({})
    .describe('What differs for the team on a cluster, by the name of that cluster.'),
})

const shape = z.strictObject({
  url: baseUrl
    .refine((url) => !URL.canParse(url) || new URL(url).pathname === '/', 'must have no path')
    .describe('The address that people use, with no path.'),
  listen: text
    .optional()
    .describe('The address to listen on. Without it, loopback if `url` is, and otherwise `0.0.0.0`.'),
  logLevel: z
    .enum(['debug', 'info', 'warn', 'error'])
    .default('info')
    .describe('Logs are JSON lines on standard output.'),
  keys: z
    .array(key)
    .min(1, 'needs at least one key')
    .describe(
      '32 random bytes each, in base64. The first seals, all open, and session keys derive from them. **Without them, stored secrets are lost.**',
    ),
  secretKeyPatterns: list.describe(
    'Config keys that are [secret](security.md#marking-a-key) in every connector, such as `acme.*.pin`. `*` stands for any text, and case is ignored.',
  ),
  kafka: kafka.describe("The Kafka cluster that holds Patchbay's topics."),
  clusters: z
    .record(
      z.string().regex(/^[a-z0-9-]+$/, 'a cluster name holds only a-z, 0-9 and "-"'),
      cluster.superRefine(checkConnectAccess),
    )
    .refine((clusters) => Object.keys(clusters).length > 0, 'needs at least one Kafka Connect cluster')
    .describe('Kafka Connect clusters, at least one. A name matches `[a-z0-9-]+`, and is permanent.'),
  kafkaClusters: z
    .record(z.string().regex(/^[A-Za-z0-9_-]+$/, 'an alias holds only letters, digits, "_" and "-"'), kafkaCluster)
    .default({})
    .describe(
      'Kafka clusters by alias: those that [MirrorMaker forms](connectors.md#mirrormaker-2) offer, and those that `clusters.NAME.kafka` names.',
    ),
  auth: auth.describe('Who may [sign in](sso.md#roles), and with which role.'),
  teams: z.record(text, team).default({}).describe('The teams that own connectors, by name.'),
  promotion: z
    .strictObject({
      addresses: z.boolean().default(true).describe("True: a promotion keeps the target's addresses."),
      perCluster: z
        .array(text.regex(/^[^?[{]*$/, 'may have no wildcard but "*"'))
        .default([])
        .describe('Patterns, such as `*.user`, of further keys whose values the target keeps.'),
    })
    .prefault({})
    .describe('The keys that stay particular to a cluster in a [promotion](review.md#promotion).'),
  lag: z
    .strictObject({
      sampleSeconds: z
        .int()
        .min(1)
        .max(300)
        .default(10)
        .describe('How often each process measures traffic and lag. Dead letters are counted twice as often.'),
    })
    .prefault({})
    .describe('How [traffic](records.md#traffic) and [lag](operating.md#lag) are sampled.'),
  warnings: warningsSchema,
  accessHelp: text
    .optional()
    .describe(
      'Tells someone in no team how to get access: a sentence, a link, or both. Without it, a general sentence does.',
    ),
  cards: cardsSchema,
  policy: policySchema,
  notifications: notificationsSchema,
})

export const settingsSchema = shape.superRefine(
  ({ clusters, kafkaClusters, teams, policy, notifications }, context) => {
    checkWebhookNames(notifications, { clusters, teams }, context)
    checkPolicyNames(policy, { clusters, teams }, context)
    for (const [name, team] of Object.entries(teams)) {
      for (const cluster of Object.keys(team.clusters).filter((each) => !Object.hasOwn(clusters, each))) {
        context.addIssue({ code: 'custom', path: ['teams', name, 'clusters', cluster], message: 'is no cluster' })
      }
    }
    const entries = Object.entries(clusters)
    entries.forEach(([name, { topic, kafka }], index) => {
      if (kafka && !Object.hasOwn(kafkaClusters, kafka)) {
        context.addIssue({ code: 'custom', path: ['clusters', name, 'kafka'], message: 'is no alias in kafkaClusters' })
      }
      const twin = topic && entries.slice(0, index).find(([, other]) => other.topic === topic)
      const message = twin && `is already the registry of ${twin[0]}`
      if (message) context.addIssue({ code: 'custom', path: ['clusters', name, 'topic'], message })
    })
  },
)

export type Settings = z.output<typeof settingsSchema>
export type SettingsFile = z.input<typeof settingsSchema>
export type SchemaRegistrySettings = z.output<typeof schemaRegistry>
export type ClusterSettings = Settings['clusters'][string]

/** Whether Patchbay may read the records of users' topics on this cluster. */
export const readsRecords = ({ records, review }: Pick<ClusterSettings, 'records' | 'review'>): boolean =>
  records ?? !review
