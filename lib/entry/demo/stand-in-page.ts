import { escape, htmlPage } from './html'
import type { PubSub } from './pubsub'
import type { Salesforce } from './salesforce'
import { NAMES } from './stand-in-presets'

const SHOWN = 50

const STYLE = `
main { max-width: 1120px; margin: 0 auto }
main > p { margin: 6px 0 16px }
p, th { color: var(--muted) }
a { color: inherit }
h2 { font-size: 17px }
h3 { font-size: 14px; margin-top: 8px }
.columns { display: grid; gap: 16px; align-items: start; grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr)) }
section, form, label { display: grid; gap: 10px; grid-template-columns: minmax(0, 1fr) }
section { padding: 20px; background: var(--card); border: 1px solid var(--line); border-radius: 12px }
label { gap: 4px; font-weight: 500 }
input, textarea { padding: 8px 10px; color: inherit; background: var(--page); border: 1px solid var(--line); border-radius: 6px }
input, textarea, td, code { font: 12.5px/1.5 ui-monospace, monospace }
button { justify-self: start; padding: 8px 14px; font: inherit; font-weight: 500; color: var(--page); background: var(--text); border: 0; border-radius: 6px; cursor: pointer }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
th, td { padding: 6px 8px 6px 0; text-align: left; vertical-align: top; border-bottom: 1px solid var(--line); white-space: pre-wrap; overflow-wrap: anywhere }
th { font-weight: 500 } th:first-child { width: 28% }
[role=alert] { color: light-dark(#b91c1c, #fca5a5) }
`

export interface SentEvent {
  channel: string
  fields: Record<string, unknown>
}

export interface PageState {
  salesforce: Salesforce
  pubsub: PubSub
  events: SentEvent[]
  /** A form that was refused, with what was typed into it. */
  refused?: { typed: Record<string, string>; field: string; message: string }
}

const DEFAULTS: Record<string, string> = {
  channel: `/topic/${NAMES.pushTopic}`,
  fields: '{"Name": "Ada Lovelace"}',
  topic: NAMES.sourceTopic,
  data: '{"order": 1}',
  key: '',
}

function control({ refused }: PageState, name: string, label: string, lines = 1): string {
  const value = escape(refused?.typed[name] ?? DEFAULTS[name] ?? '')
  const error = refused?.field === name && refused.message
  const attributes = `name="${name}" spellcheck="false"${error ? ' autofocus aria-invalid="true" aria-describedby="error"' : ''}`
  const input =
    lines > 1
      ? `<textarea ${attributes} rows="${lines}">\n${value}</textarea>`
      : `<input ${attributes} value="${value}">`
  return `<label>${label}${input}</label>${error ? `<p id="error" role="alert">${escape(error)}</p>` : ''}`
}

function table(title: string, heads: string[], rows: string[][], whenEmpty: string): string {
  const row = (tag: string, cells: string[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escape(cell)}</${tag}>`).join('')}</tr>`
  const body = rows.map((cells) => row('td', cells)).join('')
  return `<h3>${title}</h3>${body ? `<table aria-label="${title}">${row('th', heads)}${body}</table>` : `<p>${whenEmpty}</p>`}`
}

const latest = <T>(items: T[]): T[] => items.slice(-SHOWN).reverse()
const codes = (names: string[]): string => names.map((name) => `<code>${escape(name)}</code>`).join(', ')

function salesforceSection(state: PageState): string {
  const { salesforce, events } = state
  const records = salesforce
    .objects()
    .flatMap((type) => latest(salesforce.records(type)).map((record) => [type, JSON.stringify(record)]))
  const sent = latest(events).map(({ channel, fields }) => [channel, JSON.stringify(fields)])
  const channels = [...new Set(salesforce.subscriptions())]
  return `<section aria-labelledby="salesforce"><h2 id="salesforce">Salesforce stand-in</h2>
<p>${channels.length > 0 ? `Sources listen to ${codes(channels)}.` : 'No source is listening yet.'}</p>
<form method="post" action="/salesforce">${control(state, 'channel', 'Channel')}${control(state, 'fields', 'Fields, as JSON', 3)}
<button>Send event</button></form>
${table('Events', ['Channel', 'Fields'], sent, 'None yet. Send one, and a Salesforce source writes it to Kafka.')}
${table('Records', ['Object', 'Fields'], records, 'None yet. A Salesforce sink writes them.')}</section>`
}

function pubSubSection(state: PageState): string {
  const { pubsub } = state
  const messages = pubsub
    .topics()
    .flatMap((topic) =>
      latest(pubsub.messages(topic)).map((each) => [topic, each.data, JSON.stringify(each.attributes)]),
    )
  return `<section aria-labelledby="pubsub"><h2 id="pubsub">Pub/Sub stand-in</h2>
<p>The subscription ${codes([NAMES.subscription])} reads the topic ${codes([NAMES.sourceTopic])}. Unacknowledged messages: ${pubsub.unacknowledged(NAMES.subscription)}.</p>
<form method="post" action="/pubsub">${control(state, 'topic', 'Topic')}${control(state, 'data', 'Data', 3)}${control(state, 'key', 'Key attribute (optional)')}
<button>Publish message</button></form>
${table('Messages', ['Topic', 'Data', 'Attributes'], messages, 'None yet. Publish one, or let a Pub/Sub sink do it.')}</section>`
}

export const standInPage = (state: PageState): string =>
  htmlPage(
    'Stand-ins',
    STYLE,
    `<p>These imitate Salesforce and Google Pub/Sub inside the demo, and forget everything when it stops. The connectors that call
them are the real ones. Each list shows its latest ${SHOWN}, newest first. <a href="/">Refresh</a></p>
<div class="columns">${salesforceSection(state)}${pubSubSection(state)}</div>`,
  )
