import { z } from 'zod'
import { ACCESSES } from '@/lib/connector/access'
import { cardsSchema } from './cards'
import { checkConnectAccess, connectAccess, kafkaAccess } from './connections'
import { checkWebhookNames, notificationsSchema } from './notifications'
import { checkPolicyNames, policySchema } from './policy'

const httpUrl = z.url({
  protocol: /^https?$/,
  error: ({ input }) => (input === undefined ? 'is missing' : 'must be an http:// or https:// address'),
})
const baseUrl = httpUrl.transform((url) => url.replace(/\/+$/, ''))
const text = z.string().min(1)
const list = z.array(text).default([])
const topicName = z.string().regex(/^[A-Za-z0-9._-]{1,200}$/, 'may hold only letters, digits, ".", "_" and "-"')
const brokers = z.array(z.string().regex(/^[^\s,/]+:\d+$/, 'must be host:port')).min(1, 'needs at least one broker')

const key = z
  .string()
  .refine((value) => Buffer.from(value, 'base64').length === 32, 'must be 32 bytes in base64: openssl rand -base64 32')

const kafka = z.strictObject({
  brokers: brokers.describe("The Kafka cluster that holds Patchbay's topics."),
  ...kafkaAccess,
  topicPrefix: topicName.default('patchbay').describe('Starts the name of every topic, group and transactional id.'),
  transactions: z.boolean().default(true).describe('False selects plain writes, for exactly one web process.'),
  historyDays: z.int().positive().default(400).describe('Retention of the history topic, when it is created.'),
})

const seconds = z.number().min(1).max(86_400)

const autoRestart = z.strictObject({
  enabled: z.boolean().default(true).describe('False: the worker restarts nothing on this cluster.'),
  firstSeconds: seconds.default(5).describe('From a failure to the first restart. Each later delay is twice as long.'),
  longestSeconds: seconds.default(900).describe('The longest delay.'),
  resetSeconds: seconds.default(600).describe('After running well for this long, the count starts afresh.'),
})

const cluster = z.strictObject({
  ...connectAccess,
  review: z.boolean().default(false).describe("True: an engineer's change waits for a reviewer."),
  drift: z.enum(['repair', 'report']).default('repair').describe('What to do about a change made directly in Connect.'),
  autoRestart: autoRestart.prefault({}).describe('Restarts of failed connectors and tasks.'),
  readOnly: z.boolean().default(false).describe('True: Patchbay shows the cluster, and changes nothing on it.'),
  forbidLiteralSecrets: z.boolean().default(false).describe('True: every new secret must be a reference.'),
  kafka: text.optional().describe("The alias in `kafkaClusters` of Connect's Kafka cluster, if not the registry's."),
  topic: topicName.optional().describe('An existing topic to use as the registry.'),
})

const kafkaCluster = z.strictObject({
  brokers: brokers.describe('As the Connect workers reach them.'),
  ...kafkaAccess,
  properties: z
    .record(z.string(), z.string())
    .default({})
    .describe('Java client properties, such as security.protocol and sasl.jaas.config.'),
})

const auth = z.strictObject({
  oidc: z.strictObject({
    issuer: httpUrl.describe("Exactly as in the provider's discovery document."),
    clientId: text,
    clientSecret: text,
    scopes: z.array(text).default(['openid', 'profile', 'email', 'groups']),
    groupsClaim: text.default('groups').describe('The claim that lists groups. Dots reach into nested objects.'),
  }),
  admins: list.describe('Groups that may do everything.'),
  reviewers: list.describe("Groups that approve or reject others' requests."),
  operators: list.describe('Groups that may pause, stop, resume and restart any connector.'),
  serviceTokens: z
    .array(
      z.strictObject({
        name: text,
        sha256: z.string().regex(/^[0-9a-f]{64}$/i, "must be the token's SHA-256 hash, as 64 hex digits"),
        groups: list,
        expires: z
          .union([z.iso.datetime({ offset: true }), z.iso.date()], 'must be like 2030-01-31 or 2030-01-31T12:00:00Z')
          .optional()
          .describe('From when the token is refused. A date alone means 00:00 UTC. Without it, never.'),
      }),
    )
    .default([])
    .describe('Bearer tokens for scripts.'),
})

const team = z.strictObject({
  groups: list.describe('Groups whose members are engineers of this team.'),
  topicPrefixes: list.describe('Topics that the team may write and read.'),
  readPrefixes: list.describe('Topics that the team may also read.'),
  secretPrefixes: list.describe('Config-provider references that the team may use.'),
  access: z.enum(ACCESSES).default('edit').describe('What its engineers may do to its connectors.'),
  clusters: z
    .record(
      text,
      z
        .strictObject({
          access: z.enum(ACCESSES),
          topicPrefixes: z.array(text),
          readPrefixes: z.array(text),
          secretPrefixes: z.array(text),
        })
        .partial(),
    )
    .default({})
    .describe('What differs on a cluster. Each of these replaces the setting above.'),
})

const shape = z.strictObject({
  url: baseUrl
    .refine((url) => !URL.canParse(url) || new URL(url).pathname === '/', 'must have no path')
    .describe('The address that people use.'),
  listen: text.optional().describe('The address to listen on: loopback if `url` is, and otherwise 0.0.0.0.'),
  logLevel: z.enum(['debug', 'info', 'warn', 'error']).default('info'),
  keys: z.array(key).min(1, 'needs at least one key').describe('The first seals, all open. Sessions derive from them.'),
  kafka,
  clusters: z
    .record(
      z.string().regex(/^[a-z0-9-]+$/, 'a cluster name holds only a-z, 0-9 and "-"'),
      cluster.superRefine(checkConnectAccess),
    )
    .refine((clusters) => Object.keys(clusters).length > 0, 'needs at least one Kafka Connect cluster')
    .describe('Kafka Connect clusters. Their names are permanent.'),
  kafkaClusters: z
    .record(z.string().regex(/^[A-Za-z0-9_-]+$/, 'an alias holds only letters, digits, "_" and "-"'), kafkaCluster)
    .default({})
    .describe('The Kafka clusters that MirrorMaker forms offer, by alias.'),
  auth,
  teams: z.record(text, team).default({}),
  promotion: z
    .strictObject({
      addresses: z.boolean().default(true).describe("True: a promotion keeps the target's addresses."),
      perCluster: list.describe('Patterns, such as `*.user`, of further keys whose values the target keeps.'),
    })
    .prefault({}),
  lag: z
    .strictObject({
      sampleSeconds: z.int().min(1).max(300).default(10).describe("How often each process measures every sink's lag."),
    })
    .prefault({}),
  accessHelp: text.optional().describe('Tells someone in no team how to get access: a sentence, a link, or both.'),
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
export type ClusterSettings = Settings['clusters'][string]
