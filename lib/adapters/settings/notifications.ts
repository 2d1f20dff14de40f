import { z } from 'zod'
import { WARNING_KINDS } from '@/lib/domain/connector/warning'

export const EVENTS = [
  'failed',
  'recovered',
  'drifted',
  'lagging',
  'caught-up',
  'review-wanted',
  ...WARNING_KINDS,
  'warning-ended',
] as const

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
      .refine((url) => !/^\w+:\/\/[^/?#]*@/.test(url), 'must hold no user or password')
      .describe('Never logged or stored. Changing it keeps the undelivered messages.'),
    format: z.enum(['slack', 'json']).describe('A Slack message, or [signed JSON](monitoring.md#json).'),
    secret: secret
      .optional()
      .describe(
        'Signs every message, and is required for `json`. At least 24 bytes in base64, with or without `whsec_` in front.',
      ),
    team: z
      .string()
      .min(1)
      .optional()
      .describe("Only this team's connectors and requests. Without it, all, even those with no team."),
    clusters: z
      .array(z.string())
      .min(1, 'needs at least one cluster')
      .optional()
      .describe('Only these clusters. Without it, all.'),
    events: z
      .array(z.enum(EVENTS))
      .min(1, 'needs at least one event')
      .default([...EVENTS])
      .describe('What to send.'),
    lagThreshold: z
      .int()
      .positive()
      .default(100_000)
      .describe('A sink that is more records behind, over all its partitions, is lagging.'),
  })
  .refine(({ format, secret }) => format !== 'json' || secret, { path: ['secret'], error: 'is needed to sign JSON' })

export const notificationsSchema = z
  .strictObject({
    recoverySeconds: z.int().positive().default(60).describe('How long a failed connector must run to have recovered.'),
    deadLettersSeconds: z
      .int()
      .positive()
      .default(900)
      .describe("The least time between two messages about a sink's further dead letters."),
    webhooks: z
      .record(z.string().regex(/^[a-z0-9-]+$/, 'a name holds only a-z, 0-9 and "-"'), webhook)
      .default({})
      .describe('By name, which matches `[a-z0-9-]+` and stands for the address in logs, metrics and stored records.'),
  })
  .prefault({})
  .describe('[Messages](monitoring.md#notifications) about failures, drift, lag, warnings and requests.')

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
