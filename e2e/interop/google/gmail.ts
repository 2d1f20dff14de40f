import { unique } from '@/e2e/support/names'
import type { Route } from './rest'

interface Mail {
  id: string
  labels: Set<string>
  /** The one search that finds it while it is unread. */
  search: string
  payload: object
}

const at = (path: string) => new RegExp(`^gmail.googleapis.com/gmail/v1/users/me/${path}$`)
const part = (mimeType: string, text: string) => ({ mimeType, body: { data: Buffer.from(text).toString('base64url') } })

/** The Gmail API, for one mailbox. It lists the newest messages first, as Google does. */
export function gmailStandIn() {
  const mails: Mail[] = []
  const labels = ['UNREAD', 'INBOX']
  const label = (id: number) => ({ id: String(id), name: labels[id] })
  const find = (id: string) => mails.find((mail) => mail.id === id)!

  const routes: Route[] = [
    ['GET', at('labels'), () => ({ labels: labels.map((_, id) => label(id)) })],
    ['GET', at('labels/(\\d+)'), ({ path: [id] }) => label(Number(id))],
    [
      'GET',
      at('messages'),
      ({ query }) => {
        const wanted = ['UNREAD', ...query.getAll('labelIds').map((id) => labels[Number(id)]!)]
        const found = mails.filter(
          (mail) => mail.search === query.get('q') && wanted.every((it) => mail.labels.has(it)),
        )
        return { messages: found.slice(0, Number(query.get('maxResults'))).map(({ id }) => ({ id })) }
      },
    ],
    ['GET', at('messages/([^/]+)'), ({ path: [id] }) => ({ id, payload: find(id!).payload })],
    [
      'POST',
      at('messages/([^/]+)/modify'),
      ({ path: [id], json }) => {
        for (const each of json().removeLabelIds ?? []) find(id!).labels.delete(labels[each]!)
        for (const each of json().addLabelIds ?? []) find(id!).labels.add(labels[each]!)
        return { id }
      },
    ],
  ]

  /** Delivers an unread message, as text with an HTML alternative unless it has a `singlePart`. */
  function deliver(search: string, text: string, { label = 'INBOX', singlePart = false } = {}) {
    if (!labels.includes(label)) labels.push(label)
    const content = singlePart
      ? part('text/plain', text)
      : { mimeType: 'multipart/alternative', parts: [part('text/plain', text), part('text/html', `<p>${text}</p>`)] }
    const payload = { ...content, headers: [{ name: 'Subject', value: 'An order' }] }
    const mail = { id: unique('mail'), labels: new Set(['UNREAD', label]), search, payload }
    mails.unshift(mail)
    return { id: mail.id, isUnread: () => mail.labels.has('UNREAD') }
  }
  return { routes, deliver }
}
