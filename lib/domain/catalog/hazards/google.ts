import { isOn, optionOf, type CamelConnector } from '@/lib/domain/catalog/camel/connector'
import { BYTES_CONVERTER } from '@/lib/domain/catalog/cards/common'
import { FUNCTIONS_FAULT } from '@/lib/domain/catalog/cards/google-cloud'
import { SHEETS_RENDER_KEY, SHEETS_SINK_FAULT, withoutSpreadsheetId } from '@/lib/domain/catalog/cards/google-sheets'
import { GMAIL_FAULT, GMAIL_PAGE_KEY } from '@/lib/domain/catalog/cards/google-workspace'
import { freeAlias } from '@/lib/domain/catalog/chain'
import { archiveInPlace, foreignProject } from '@/lib/domain/catalog/checks/google'
import { connectorClass, splitList, type Config } from '@/lib/domain/connector/config'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { simpleName } from '@/lib/domain/plugins/plugin'
import { toAccept } from './camel-sources'
import { leavesValueAlone, usesConverter } from './converters'

type Found = (Hazard | false | undefined)[]

function redirected({ config }: CamelConnector): Hazard | undefined {
  const aliases = splitList(config.transforms)
  if (aliases.some((each) => splitList(config[`transforms.${each}.exclude`]).includes('spreadsheetId')))
    return undefined
  const alias = freeAlias('transforms', 'dropSpreadsheetId', [config], [])
  const fix = {
    label: 'Drop that field',
    value: [...aliases, alias].join(','),
    also: withoutSpreadsheetId(alias),
  }
  return {
    key: 'transforms',
    message:
      "A record with a spreadsheetId field is written to that spreadsheet, so any producer can write to any of this user's. To drop the field, each record must be one JSON object.",
    ...(leavesValueAlone(config) && { fix }),
  }
}

const sheetsSink = (camel: CamelConnector): Found => [
  { key: 'connector.class', message: SHEETS_SINK_FAULT },
  redirected(camel),
  !optionOf(camel, 'valueInputOption') && {
    key: 'camel.kamelet.google-sheets-sink.valueInputOption',
    message: 'Values are stored as if typed: text that starts with "=" runs as a formula, and "007" becomes 7.',
    fix: { label: 'Store values as they are', value: 'RAW' },
  },
]

/** An absent count is 0, which never ends. */
function rereadRange(camel: CamelConnector): Hazard | undefined {
  const key = 'camel.kamelet.google-sheets-source.repeatCount'
  if (!optionOf(camel, 'spreadsheetId') || Number(camel.config[key]) > 0) return undefined
  const message = 'Every poll writes the whole range to Kafka again, changed or not.'
  return toAccept({ ...camel, config: { [key]: '0', ...camel.config } }, key, message)
}

const sheetsSource = (camel: CamelConnector): Found => [
  !optionOf(camel, 'valueRenderOption') && {
    key: SHEETS_RENDER_KEY,
    message: 'Cells are read as the text that they display, so numbers are rounded. Read exactly, a date is a number.',
    fix: { label: 'Read exact values', value: 'UNFORMATTED_VALUE' },
  },
  rereadRange(camel),
]

function gmailSource(camel: CamelConnector): Found {
  const [key] = optionOf(camel, 'markAsRead') ?? []
  if (!key || isOn(camel, 'markAsRead')) return []
  return [
    toAccept(camel, key, 'Every poll writes each matching message to Kafka again. Edit the connector to mark them.'),
    !optionOf(camel, 'maxResults') && {
      key: GMAIL_PAGE_KEY,
      message: 'Only the newest 10 matching messages are ever read.',
      fix: { label: 'Read up to 500', value: '500' },
    },
  ]
}

const calendarSource = (camel: CamelConnector): Found => [
  !isOn(camel, 'syncFlow') && {
    key: 'camel.kamelet.google-calendar-source.syncFlow',
    message: 'Every poll writes the same first page of events again, and later ones are never read.',
    fix: { label: 'Read what changed', value: 'true' },
  },
  optionOf(camel, 'consumeFromNow')?.[1] !== 'false' && {
    key: 'camel.kamelet.google-calendar-source.consumeFromNow',
    message: 'Events that end while the connector is away are missed. Reading past ones repeats them at each start.',
    fix: { label: 'Read past events too', value: 'false' },
    ...(isOn(camel, 'consumeFromNow') && { deliberate: true }),
  },
]

const OF_KAMELET = new Map<string, (camel: CamelConnector) => Found>([
  ['googlefunctions sink', () => [{ key: 'connector.class', message: FUNCTIONS_FAULT }]],
  ['googlebigquery sink', (camel) => [foreignProject(camel)]],
  ['googlestorage source', (camel) => [archiveInPlace(camel)]],
  ['googlesheets sink', sheetsSink],
  ['googlesheets source', sheetsSource],
  ['googlemail source', (camel) => [{ key: 'connector.class', message: GMAIL_FAULT }, ...gmailSource(camel)]],
  ['googlecalendar source', calendarSource],
])

export function googleKameletHazards(camel: CamelConnector): Hazard[] {
  const find = camel.kamelet ? OF_KAMELET.get(`${camel.system} ${camel.direction}`) : undefined
  return find?.(camel).filter((hazard) => !!hazard) ?? []
}

/** Of Google's own Pub/Sub plugin. */
export function pubSubHazards(config: Config): Hazard[] {
  const [, direction] = /^CloudPubSub(Source|Sink)(Connector)?$/.exec(simpleName(connectorClass(config))) ?? []
  if (!direction || !usesConverter(config, 'String') || !leavesValueAlone(config)) return []
  const [key, fix] = ['value.converter', { label: 'Pass records on as bytes', value: BYTES_CONVERTER }]
  if (direction === 'Sink')
    return [{ key, message: 'A record that is not UTF-8 text arrives corrupted, with no error.', fix }]
  const message = 'A record holds only a name such as [B@52da6dcd, and its message is acknowledged all the same.'
  return [{ key, message, fix: { ...fix, also: { 'kafka.record.headers': 'true' } } }]
}
