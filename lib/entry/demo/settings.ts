import { createHash, randomBytes } from 'node:crypto'
import { z } from 'zod'
import type { SettingsFile } from '@/lib/adapters/settings/schema'
import type { Preset } from '@/lib/domain/catalog/preset'
import { type Account, ACCOUNT_NAMES, ACCOUNTS } from './accounts'
import { CLIENT_ID } from './identity-provider'

export const credentialsSchema = z.object({
  key: z.string(),
  clientSecret: z.string(),
  tokens: z.record(z.enum(ACCOUNT_NAMES), z.string()),
})
export type Credentials = z.infer<typeof credentialsSchema>

export interface Addresses {
  url: string
  brokers: string[]
  connect: string
  issuer: string
  secretsDir: string
  /** The address of a second Connect cluster, whose changes wait for review. */
  prod?: string
  /** The presets, and the folder of the secrets that they refer to. */
  standIns?: { presets: Preset[]; secretsDir: string }
}

const token = (): string => randomBytes(24).toString('hex')

export const newCredentials = (): Credentials => ({
  key: randomBytes(32).toString('base64'),
  clientSecret: token(),
  tokens: Object.fromEntries(ACCOUNT_NAMES.map((name) => [name, token()])) as Record<Account, string>,
})

/** The content of the demo's settings file, which is an ordinary one: `serve` knows nothing of the demo. */
export function demoSettings(addresses: Addresses, { key, clientSecret, tokens }: Credentials): SettingsFile {
  const { url, brokers, connect, issuer, secretsDir, prod, standIns } = addresses
  const cluster = { drift: 'repair' as const, ...(standIns && { presets: standIns.presets }) }
  const team = (name: string) => ({
    groups: [name],
    topicPrefixes: [`${name}.`],
    readPrefixes: ['shared.'],
    secretPrefixes: [`file:${secretsDir}/${name}/`, ...(standIns ? [`file:${standIns.secretsDir}/`] : [])],
  })
  return {
    url,
    listen: '127.0.0.1',
    keys: [key],
    kafka: { brokers, topicPrefix: 'patchbay' },
    clusters: {
      dev: { url: connect, review: false, ...cluster },
      ...(prod && { prod: { url: prod, review: true, ...cluster } }),
    },
    kafkaClusters: { primary: { brokers }, backup: { brokers } },
    auth: {
      oidc: { issuer, clientId: CLIENT_ID, clientSecret },
      admins: ACCOUNTS.admin.groups,
      reviewers: ACCOUNTS.reviewer.groups,
      operators: ACCOUNTS.operator.groups,
      serviceTokens: ACCOUNT_NAMES.map((name) => ({
        name,
        sha256: createHash('sha256').update(tokens[name]).digest('hex'),
        groups: ACCOUNTS[name].groups,
      })),
    },
    teams: { payments: team('payments'), growth: team('growth') },
  }
}
