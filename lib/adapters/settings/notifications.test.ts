import { expect, test } from 'vitest'
import { parseSettings } from './load'

const base = {
  url: 'http://127.0.0.1:3000',
  keys: [Buffer.alloc(32).toString('base64')],
  kafka: { brokers: ['127.0.0.1:9092'] },
  clusters: { dev: { url: 'http://127.0.0.1:8083' } },
  auth: { oidc: { issuer: 'http://127.0.0.1:9000', clientId: 'a', clientSecret: 'b' } },
}

test.each([
  [{ format: 'json' }, 'secret: is needed to sign JSON'],
  [{ secret: 'short' }, 'secret: must be at least 24 bytes'],
  [{ team: 'nobody' }, 'team: is no team'],
  [{ clusters: ['prod'] }, 'clusters[0]: is no cluster'],
  [{ url: 'https://me:word@example.com/' }, 'url: must hold no user or password'],
])('a webhook with %j is refused by its key', (wrong, fault) => {
  const webhooks = { ops: { url: 'https://example.com/hook', format: 'slack', ...wrong } }
  const text = JSON.stringify({ ...base, notifications: { webhooks } })
  expect(() => parseSettings(text, 'file')).toThrow(`notifications.webhooks.ops.${fault}`)
})
