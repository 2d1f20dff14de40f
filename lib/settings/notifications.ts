import { z } from 'zod'

export const EVENTS = ['failed', 'recovered', 'drifted', 'lagging', 'caught-up', 'review-wanted'] as const

/** The key of a Standard Webhooks secret. */
export const signingKey = (secret: string): Buffer => Buffer.from(secret.replace(/^whsec_/, ''), 'base64')

const secret = z
  .string()
  .refine(
    (value) => /^(whsec_)?[A-Za-z0-9+/]+={0,2}$/.test(value) && signingKey(value).length >= 24,
    'must be at least 24 bytes in base64: openssl rand -base64 32',
  )

const webhook = z
  .strictObject({
    url: z
      .url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' })
      .refine((url) => !/^\w+:\/\/[^/?#]*@/.test(url), 'must hold no user or password'),
    format: z.enum(['slack', 'json']),
    secret: secret.optional().describe('Signs every message.'),
    team: z.string().min(1).optional().describe('Only this team’s connectors and requests. Without it, everyone’s.'),
    clusters: z.array(z.string()).min(1, 'needs at least one cluster').optional(),
    events: z
      .array(z.enum(EVENTS))
      .min(1, 'needs at least one event')
      .default([...EVENTS]),
    lagThreshold: z.int().positive().default(100_000).describe('A sink that is more records behind is lagging.'),
  })
  .refine(({ format, secret }) => format !== 'json' || secret, { path: ['secret'], error: 'is needed to sign JSON' })

export const notificationsSchema = z
  .strictObject({
    recoverySeconds: z.int().positive().default(60).describe('How long a failed connector must run to have recovered.'),
    webhooks: z.record(z.string().regex(/^[a-z0-9-]+$/, 'a name holds only a-z, 0-9 and "-"'), webhook).default({}),
  })
  .prefault({})

export type Webhook = z.output<typeof webhook>

export function checkWebhookNames(
  { webhooks }: z.output<typeof notificationsSchema>,
  known: { clusters: object; teams: object },
  context: z.RefinementCtx,
): void {
  for (const [name, { team, clusters = [] }] of Object.entries(webhooks)) {
    const fault = (message: string, ...path: PropertyKey[]): void =>
      context.addIssue({ code: 'custom', path: ['notifications', 'webhooks', name, ...path], message })
    if (team && !Object.hasOwn(known.teams, team)) fault('is no team', 'team')
    for (const [index, cluster] of clusters.entries())
      if (!Object.hasOwn(known.clusters, cluster)) fault('is no cluster', 'clusters', index)
  }
}
