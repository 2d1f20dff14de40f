import { createHmac } from 'node:crypto'
import type { Notice } from '@/lib/adapters/records/notified'
import { signingKey, type Webhook } from '@/lib/adapters/settings/notifications'
import { connectorPath } from '@/lib/contract/paths'
import { requestPath } from '@/lib/contract/schemas/request'
import { WARNING_LABELS } from '@/lib/domain/connector/warning'

export interface Origin {
  /** The address that people use. */
  url: string
  cluster: string
}

const HEADLINES: Record<string, string> = {
  failed: 'Failed',
  recovered: 'Recovered',
  drifted: 'Drifted',
  lagging: 'Lagging',
  'caught-up': 'Caught up',
  'review-wanted': 'Review wanted',
  ...WARNING_LABELS,
  'warning-ended': 'Warning ended',
}

/** Slack's three control characters. Unescaped, a name such as `<!channel>` would call everyone. */
const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')

export function bodyOf(format: Webhook['format'], notice: Notice, { url, cluster }: Origin): string {
  const { id, at, event, connector, team, summary, lag, request, count, warning } = notice
  const link = url + (request ? requestPath(request) : connectorPath({ cluster, name: connector }))
  if (format === 'json') {
    const data = { cluster, connector, team, summary, url: link, lag, request, count, warning }
    return JSON.stringify({ id, type: event, timestamp: new Date(at).toISOString(), data })
  }
  const where = escape(team ? `${cluster}, team ${team}` : cluster)
  const text = `*${HEADLINES[event] ?? event}:* <${link}|${escape(connector)}> on ${where}\n${escape(summary)}`
  return JSON.stringify({ text, unfurl_links: false })
}

/** The headers of Standard Webhooks. The time is that of the try, since receivers refuse an old one. */
export function signedHeaders(secret: string, id: string, body: string, now: number): Record<string, string> {
  const timestamp = String(Math.floor(now / 1000))
  const signature = createHmac('sha256', signingKey(secret)).update(`${id}.${timestamp}.${body}`).digest('base64')
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` }
}
