import { stringify } from 'yaml'
import { loadState, writePrivate } from '@/lib/entry/demo/data-dir'
import { startIdentityProvider } from '@/lib/entry/demo/identity-provider'
import { demoSettings } from '@/lib/entry/demo/settings'

// The Compose stack's OpenID provider. It also writes the settings file, so that each installation has its own key.
const url = 'http://127.0.0.1:3000'
const { credentials } = loadState('/settings')
const addresses = {
  url,
  brokers: ['kafka:19092'],
  connect: 'http://connect:8083',
  issuer: 'http://127.0.0.1:4000',
  secretsDir: '/secrets',
}
writePrivate('/settings/patchbay.yaml', stringify({ ...demoSettings(addresses, credentials), listen: '0.0.0.0' }))
await startIdentityProvider({ appUrls: [url], clientSecret: credentials.clientSecret, port: 4000, host: '0.0.0.0' })
